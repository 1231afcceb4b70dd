import asyncio
import atexit
import contextvars
import logging
import multiprocessing
import socket
import sys
import threading

who = contextvars.ContextVar("who", default="nobody")
logging.basicConfig(stream=sys.stdout, format="%(levelname)s %(funcName)s %(threadName)s %(message)s")
atexit.register(print, "last")
atexit.register(print, "first", end="!\n")


async def produce(queue, name):
    who.set(name)
    for number in range(3):
        await queue.put((who.get(), number))
        await asyncio.sleep(0)
    return name


async def main():
    queue = asyncio.Queue()
    print(await asyncio.gather(produce(queue, "a"), produce(queue, "b")), who.get())
    print([queue.get_nowait() for _ in range(queue.qsize())])
    try:
        await asyncio.wait_for(queue.get(), 0.01)
    except TimeoutError:
        logging.warning("timed out")
    left, right = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=left)
    asyncio.get_running_loop().call_later(0.01, right.sendall, b"line\n")
    print(await reader.readline())
    writer.close()
    right.close()
    child = await asyncio.create_subprocess_exec("tr", "a", "b", stdin=-1, stdout=-1)
    print(await child.communicate(b"banana"), child.returncode)


asyncio.run(main())

lock, reentrant = threading.Lock(), threading.RLock()
with lock, reentrant, reentrant:
    print(lock.locked(), lock.acquire(timeout=0.01), reentrant.acquire(blocking=False))
print(lock.locked(), threading.Event().wait(0.01), multiprocessing.current_process().name)
