import sys


def numbers():
    try:
        yield 1
        yield 2
    finally:
        pass


def work(n):
    total = 0
    for i in numbers():
        total += i
    while n:
        n -= 1
    try:
        len(n)
    except TypeError:
        total = -total
    return total


def tracer(frame, event, arg):
    shown = arg[0].__name__ if event == "exception" else getattr(arg, "__name__", arg)
    if shown != "StopIteration":
        events.append(f"{frame.f_code.co_name}:{frame.f_lineno} {event} {shown}")
    if event == "line" and frame.f_lineno == 22:
        frame.f_locals["total"] = 99
    return tracer


for _ in range(400):
    work(2)
for install in sys.settrace, sys.setprofile:
    events = []
    install(tracer)
    result = work(2)
    install(None)
    print(result, *events, sep="\n")
