import os
import pathlib
import select
import shutil
import signal
import subprocess
import sys
import time

os.makedirs("tree/inner")
pathlib.Path("tree/inner/a.txt").write_text("abc")
os.symlink("inner/a.txt", "tree/link")
os.utime("tree/inner/a.txt", (1, 1234567890.5))
shutil.copytree("tree", "copy", symlinks=True)
print(sorted((e.name, e.is_file(), e.is_dir(), e.is_symlink()) for e in os.scandir("copy")))
print(os.stat("copy/link").st_mtime, os.stat("copy/link").st_size, os.readlink(b"copy/link"))
for action in (lambda: os.rmdir("tree"), lambda: os.rename("no", "where"), lambda: os.close(99)):
    try:
        action()
    except OSError as error:
        print(repr(error), error.filename, error.filename2)
os.chdir("tree")
print(os.path.basename(os.getcwd()), sorted(os.listdir()))

reader, writer = os.pipe()
print(select.select([reader], [writer], [], 0) == ([], [writer], []))
saved = os.dup(1)
sys.stdout.flush()
os.dup2(writer, 1)
print("captured", flush=True)
os.dup2(saved, 1)
print(os.read(reader, 100))

done = subprocess.run("echo out; echo err >&2; exit 3", shell=True, capture_output=True, text=True)
print(done.returncode, done.stdout, done.stderr)
print(len(subprocess.run(["cat"], input=bytes(500_000), stdout=subprocess.PIPE).stdout))
first = subprocess.Popen(["printf", "b\\na\\n"], stdout=subprocess.PIPE)
print(subprocess.check_output(["sort"], stdin=first.stdout), first.wait())
with open("input", "w+") as f:
    f.write("skipped kept")
    f.seek(8)
    print(subprocess.check_output(["cat"], stdin=f))
for command, options in ((["no-such-program"], {}), (["true"], {"cwd": "nowhere"}), (["sleep", "9"], {"timeout": 0.05})):
    try:
        subprocess.run(command, **options)
    except (OSError, subprocess.TimeoutExpired) as error:
        print(type(error).__name__, getattr(error, "filename", None))
print(os.system("exit 2"))


def ring(number, frame):
    raise TimeoutError(signal.Signals(number).name)


signal.signal(signal.SIGALRM, ring)
signal.setitimer(signal.ITIMER_REAL, 0.02)
try:
    time.sleep(30)
except TimeoutError as error:
    print(error)

for zone in ("UTC0", "EST5EDT,M3.2.0,M11.1.0", "AEST-10AEDT,M10.1.0,M4.1.0/3", "<+0530>-5:30"):
    os.environ["TZ"] = zone
    time.tzset()
    print(time.tzname, time.timezone, time.altzone)
    for moment in (86400, 1700000000, 1720000000):
        fields = time.localtime(moment)
        print(time.strftime("%c %Z %z|%j %U %W %G-%V|%-d %I%p", fields), time.mktime(fields) == moment)
print(time.gmtime(-1), time.strptime("2024-02-29", "%Y-%m-%d").tm_yday)

reader, writer = os.pipe()
head, tail = bytearray(2), bytearray(b"....")
print(os.writev(writer, [b"abc", memoryview(b"de")]), os.readv(reader, [head, tail]), head, tail)
try:
    os.readv(reader, [b"fixed"])
except BufferError as error:
    print(error)
