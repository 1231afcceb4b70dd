"""Project Jupyter's own checks of a kernel, with samples for Pyglass."""

import unittest

import jupyter_kernel_test


class PyglassTests(jupyter_kernel_test.KernelTests):
    kernel_name = "pyglass"
    language_name = "python"
    file_extension = ".py"
    code_hello_world = "print('hello, world')"
    code_stderr = "import sys; print('oops', file=sys.stderr)"
    completion_samples = [{"text": "zi", "matches": {"zip"}}]
    complete_code_samples = ["1", "print('hello')", "def f(x):\n    return x\n\n"]
    incomplete_code_samples = ["print('''hello", "def f(x):\n    x * 2"]
    invalid_code_samples = ["import = 7q"]
    code_page_something = "zip?"
    code_generate_error = "raise ValueError"
    code_execute_result = [{"code": "1 + 2 + 3", "result": "6"}, {"code": "[1] * 2", "result": "[1, 1]"}]
    code_display_data = [
        {"code": "from IPython.display import HTML; display(HTML('<b>a</b>'))", "mime": "text/html"},
        {"code": "from IPython.display import Math; display(Math('x'))", "mime": "text/latex"},
    ]
    code_history_pattern = "1 + 2*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "zip"
    code_clear_output = "from IPython.display import clear_output; clear_output()"


class WelcomeTests(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "pyglass"
    support_iopub_welcome = True


if __name__ == "__main__":
    unittest.main()
