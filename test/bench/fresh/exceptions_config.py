"""Validate nested settings with retries: raising, chaining and context managers."""

from contextlib import contextmanager, suppress


class Invalid(ValueError):
    pass


class Busy(Exception):
    pass


@contextmanager
def section(path, name):
    path.append(name)
    try:
        yield
    except (KeyError, IndexError) as error:
        raise Invalid(f"{'.'.join(path)}: no {error}") from error
    finally:
        path.pop()


def check(settings, path):
    with section(path, "server"):
        port = settings["server"]["ports"][1]
        if not 0 < port < 60000:
            raise Invalid("port")
    with suppress(AttributeError):
        return port + len(settings["name"].strip())
    return port


def fetch(n, attempt):
    if (n + attempt) % 3 == 0:
        raise Busy(n)
    settings = {"name": None if n % 5 == 0 else " node ", "server": {"ports": [80, n * 37 % 70000][: 1 + (n % 7 > 0)]}}
    if n % 11 == 0:
        del settings["server"]
    return settings


def main(count):
    total = busy = invalid = 0
    for n in range(count):
        for attempt in range(3):
            try:
                total += check(fetch(n, attempt), [])
            except Busy:
                busy += 1
                continue
            except Invalid as error:
                invalid += len(str(error))
            break
    print(total, busy, invalid)


main(240000)
