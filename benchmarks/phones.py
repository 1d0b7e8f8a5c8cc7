"""How soon six phones have a move, and what 200 bad connections cost the kiosk.

Usage: python -m benchmarks.phones [latency|crowding]
The kiosk's loop runs at its 30 frames a second and paints with Kivy. Its clients are other processes, on loopback.
"""

import asyncio
import multiprocessing
import queue
import random
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from statistics import mean, median, quantiles

from companion.core.seats import Seat
from tests.support.families import MagicianFamily
from tests.support.phones import LOOPBACK, Line, Phone, port_of, set_levels
from tests.support.visit import Visit
from tests.ui.render_screens import Photographer

FRAME = 1 / 30
TURNS = 40
CROWD = 200
ROUNDS, ROUND_SECONDS = 5, 8
SPAWN = multiprocessing.get_context("spawn")


class Loop:
    """The kiosk's loop, with a note of when each frame began and what it took."""

    def __init__(self, visit):
        self.visit, self.photographer = visit, Photographer((800, 480))
        self.began, self.wall, self.cpu = [], [], []

    def frame(self, redraw=False):
        from kivy.graphics.opengl import glFinish

        window, began, cpu = self.visit.window, time.monotonic(), time.process_time()
        self.visit.clock.now += began - self.began[-1] if self.began else 0
        window.tick()
        if redraw or window.stack.stale:
            window.stack.redraw()
            self.photographer.paint(self.visit)
            glFinish()
        self.began.append(began)
        self.wall.append(time.monotonic() - began)
        self.cpu.append(time.process_time() - cpu)
        time.sleep(max(began + FRAME - time.monotonic(), 0))


def six_phones(port, cookies, orders):
    """Taps as it is told, and answers with when it did and when the last phone had the next page."""
    tappers = {seat: Line(port, cookie=cookie).hello() for seat, cookie in cookies.items()}
    pages = {seat: queue.SimpleQueue() for seat in cookies}

    def poll(seat):
        line = Line(port, cookie=cookies[seat])
        while True:
            pages[seat].put(line.next_page())

    for seat in cookies:
        threading.Thread(target=poll, args=(seat,), daemon=True).start()
    while order := orders.recv():
        seat, keys, prompt = order
        time.sleep(random.uniform(0, FRAME))  # A finger lands anywhere in a frame.
        for key in keys:
            began = time.monotonic()
            tappers[seat].tap(key, prompt)
        for arriving in pages.values():
            while b'"prompt":%d,' % (prompt + 1) not in arriving.get()[:60]:
                pass
        orders.send((began, time.monotonic()))


class Hands:
    def __init__(self, loop, orders):
        self.loop, self.orders, self.host, self.moves = loop, orders, loop.visit.host, []

    def do(self, key):
        for _frame in range(3):
            self.loop.frame()
        self.loop.visit.clock.now += 1
        seat = self.host.prompt.who if key in ("yes", "no") else self.host.game.turn
        keys = [key, f"guess:{key}"] if key.startswith("cell:") else [key]
        self.orders.send((str(seat), keys, self.host.prompt_id))
        while not self.orders.poll():
            self.loop.frame()
        times = self.orders.recv()
        self.moves += [times] * (len(keys) == 1)


def latency(loop):
    visit, cookies = loop.visit, {}
    set_levels(visit, **dict.fromkeys(Seat, "advice"))
    for seat in Seat:
        with closing(Phone(visit).join(seat)) as phone:
            cookies[str(seat)] = phone.cookie
    for _frame in range(40):
        loop.frame(redraw=True)
    redraw, redraw_cpu = median(loop.wall[10:]), median(loop.cpu[10:])
    orders, theirs = SPAWN.Pipe()
    phones = SPAWN.Process(target=six_phones, args=(port_of(visit), cookies, theirs), daemon=True)
    phones.start()
    hands = Hands(loop, orders)
    family = MagicianFamily(hands, seed=1)
    for _turn in range(TURNS):
        family.turn()
    pages = []
    for _round in range(30):
        began = time.thread_time()
        visit.host.refresh()
        visit.kiosk.phones.tick()
        pages.append(time.thread_time() - began)
    orders.send(None)
    phones.join()
    waits = [end - start for start, end in hands.moves]
    frames = [sum(start < began < end for began in loop.began) for start, end in hands.moves]
    slow = quantiles(waits, n=20)[-1]
    print(f"A redraw: {1000 * redraw:.1f} ms, {1000 * redraw_cpu:.1f} ms of CPU. A frame: {1000 * FRAME:.1f} ms")
    print(f"Making six pages: {1000 * median(pages):.1f} ms of CPU, {median(pages) / redraw_cpu:.2f} of a redraw")
    print(f"From a tap until all six have it, in {len(waits)} moves:")
    print(f"  median {1000 * median(waits):.0f} ms, 95 % within {1000 * slow:.0f} ms")
    print(
        f"  redraws begun meanwhile: median {median(frames):.0f}, two or fewer for {mean(n <= 2 for n in frames):.0%}"
    )


async def misbehave(kind, port):
    """One connection, which is made again as soon as it is dropped."""
    start = f"HTTP/1.1\r\nHost: {LOOPBACK[0]}:{port}\r\n".encode()
    reader, writer = await asyncio.open_connection(LOOPBACK[0], port)
    with closing(writer):
        if kind == "idle":
            await reader.read()
        noise = {
            "slow": b"x",
            "garbage": bytes(range(256)) * 16,
            "requests": (b"GET /bold.ttf " + start + b"\r\n") * 50,
        }
        if kind == "slow":
            writer.write(b"GET / " + start + b"Never: ")
        if kind == "taps":
            writer.write(b"POST /seat/hello " + start + b"\r\n")
            cookie = (await reader.readuntil(b"\r\n\r\n")).partition(b"Set-Cookie: ")[2].partition(b";")[0]
            tap = b'{"key": "languages", "prompt": 0}'
            head = b"POST /seat/tap %bCookie: %b\r\nContent-Length: %d\r\n\r\n" % (start, cookie, len(tap))
            noise["taps"] = (head + tap) * 5
        while kind in noise:
            writer.write(noise[kind])  # No answer is ever read.
            await writer.drain()
            await asyncio.sleep(0.5 if kind == "slow" else 0.05)


def crowd(port, ready, stop, made):
    async def keep_at_it(kind):
        while True:
            made.value += 1
            with suppress(OSError, EOFError):
                await misbehave(kind, port)
            await asyncio.sleep(0.05)

    async def run():
        kinds = zip(range(CROWD), cycle(("idle", "slow", "garbage", "requests", "taps", "hang-up")), strict=False)
        tasks = [asyncio.create_task(keep_at_it(kind)) for _number, kind in kinds]
        ready.set()
        await asyncio.to_thread(stop.wait)
        for task in tasks:
            task.cancel()

    asyncio.run(run())


def a_round(loop):
    """With a redraw in every frame: the mean frame, the screen thread's CPU in one, and the server's share of a core.

    The server holds up the screen only while it has Python's lock, so its share is the most that it can take.
    """
    server = time.pthread_getcpuclockid(next(one.ident for one in threading.enumerate() if one.name == "phones"))
    first, began, own, servers = len(loop.wall), time.monotonic(), time.thread_time(), time.clock_gettime(server)
    while time.monotonic() < began + ROUND_SECONDS:
        loop.frame(redraw=True)
    frames, share = loop.wall[first:], (time.clock_gettime(server) - servers) / (time.monotonic() - began)
    return mean(frames), (time.thread_time() - own) / len(frames), share


def another_kiosk(orders):
    with tempfile.TemporaryDirectory() as folder, closing(Visit(Path(folder), phones=LOOPBACK)) as visit:
        visit.kiosk.phones.start()
        orders.send(port_of(visit))
        while not orders.poll(FRAME):
            visit.wait(FRAME)


def crowded_round(loop, port, made):
    ready, stop = SPAWN.Event(), SPAWN.Event()
    others = SPAWN.Process(target=crowd, args=(port, ready, stop, made), daemon=True)
    others.start()
    ready.wait()
    figures = a_round(loop)
    stop.set()
    others.join()
    return figures


def crowding(loop):
    """In the baseline the crowd is at another kiosk, so that it takes as much of this computer in both."""
    calm, crowded, made = [], [], SPAWN.Value("i", 0)
    orders, theirs = SPAWN.Pipe()
    other = SPAWN.Process(target=another_kiosk, args=(theirs,), daemon=True)
    other.start()
    elsewhere = orders.recv()
    for _round in range(ROUNDS):
        calm.append(crowded_round(loop, elsewhere, SPAWN.Value("i", 0)))
        crowded.append(crowded_round(loop, port_of(loop.visit), made))
    orders.send(None)
    other.join()
    print(f"{CROWD} idle or misbehaving connections, made {made.value} times in {ROUNDS} rounds of {ROUND_SECONDS} s:")
    (wall, own, _share), (more_wall, more_own, share) = (map(mean, zip(*one, strict=True)) for one in (calm, crowded))
    print(f"  the screen's thread: {1000 * own:.1f} ms of CPU a frame, then {1000 * more_own:.1f}")
    print(f"  the server's thread: {share:.1%} of a core")
    print(f"  together they slow the loop by {more_own / own / (1 - share) - 1:+.1%}")
    print(f"  by the clock, which needs free cores: {1000 * wall:.1f} ms a frame, {more_wall / wall - 1:+.1%}")


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Visit(Path(folder), phones=LOOPBACK)) as visit:
        visit.kiosk.phones.start()
        loop = Loop(visit.start("magicians", *tuple(Seat)[2:]))
        for measure in (latency, crowding):
            if sys.argv[1:] in ([], [measure.__name__]):
                measure(loop)


if __name__ == "__main__":
    main()
