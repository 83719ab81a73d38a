"""Times the site in Chromium beside the native program, and finds its longest waits."""

import re
import statistics
import time
from collections.abc import Callable

from driver import Window, launch, run_native, serve_site
from playwright.sync_api import BrowserContext, sync_playwright

ROUNDS = 5
SPELL_MILLISECONDS = 3000
# Without a graphics card, Chromium would read each frame back on the page's own thread. These flags keep the
# drawing in another process, as a card does.
FLAGS = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"]
# Each has the engine that it is meant to take.
EXPERIMENTS = [
    ("exact", "rate=swap from=0 to=0.1 spacing=0.1 size=200 runs=8 turns=1000 seed=1"),
    ("exact", "model=lizard-spock from=1 to=2 spacing=1 size=200 runs=8 turns=500 seed=1"),
    ("batched", "model=ising from=2 to=3 spacing=1 size=128 runs=2048 turns=200 seed=1"),
    ("batched", "model=dilemma from=1.4 to=1.5 spacing=0.1 size=128 runs=2048 turns=100 seed=1"),
    ("batched", "model=public-goods from=4 to=5 spacing=1 size=128 runs=2048 turns=50 seed=1"),
]
WORLDS = [
    "rps 200 200 0 0 0 --engine exact",
    "lattice lizard-spock --size 200x200 --engine exact",
    "rps 4096 4096 0 0 0 --engine exact",
    "lattice forest-fire --size 1024x1024",
    "lattice nowak-may --size 1024x1024",
]
# While `isHidden` is set, no frame is drawn, as in a tab that is out of sight. `longest` is the longest task.
# The page asks for each slice of its work with a message, and `slices` has their times.
PROBES = """
const request = requestAnimationFrame;
window.requestAnimationFrame = draw => request(function wait(time) {
    window.isHidden ? setTimeout(() => request(wait), 50) : draw(time);
});
const post = MessagePort.prototype.postMessage;
window.slices = [];
MessagePort.prototype.postMessage = function (...message) {
    window.slices.push(performance.now());
    post.apply(this, message);
};
window.longest = 0;
new PerformanceObserver(tasks => {
    window.longest = Math.max(window.longest, ...tasks.getEntries().map(task => task.duration));
}).observe({ type: "longtask" });
"""
# A browser reports no shorter task.
LEAST_REPORTED_MILLISECONDS = 50

Follow = Callable[[str], Window]


def lift_speed_limit(window: Window) -> None:
    window.page.mouse.click(*window.widget("Speed slider").at(across=0.995))
    window.next_frame()


def turn_of(window: Window) -> int:
    window.widget("Play")
    window.wait_for("paused")
    window.page.wait_for_timeout(200)
    return int(re.findall(r"^Turn (\d+)", window.text().replace(",", ""), re.MULTILINE)[0])


def play(window: Window, is_hidden: bool) -> tuple[int, float]:
    """Plays for a spell, and gives the turns and the seconds of that."""
    first = turn_of(window)
    began = time.perf_counter()
    window.press("Space")
    window.page.evaluate("isHidden => { window.isHidden = isHidden }", is_hidden)
    window.page.wait_for_timeout(SPELL_MILLISECONDS)
    window.page.evaluate("window.isHidden = false")
    window.press("Space")
    seconds = time.perf_counter() - began
    return turn_of(window) - first, seconds


def experiments(follow: Follow) -> None:
    print(
        f"  An experiment's speed, out of sight, over its command's on one core; medians of {ROUNDS} rounds"
    )
    for engine, settings in EXPERIMENTS:
        line = "rps" + "".join(f" --experiment {setting}" for setting in settings.split())
        ratios = []
        for _ in range(ROUNDS):
            window = follow(line)
            window.wait_for(" will take ")
            words = window.sweep_words()
            window.page.evaluate("window.slices = []")
            window.click("Run")
            window.page.evaluate("window.isHidden = true")
            window.page.wait_for_function("() => performance.now() - slices.at(-1) > 500", polling=200)
            seconds = window.page.evaluate("slices.at(-1) - slices[0]") / 1000
            window.page.evaluate("window.isHidden = false")
            window.wait_for("Done: ")
            window.page.close()
            began = time.perf_counter()
            rows = run_native("release", [*words, "--threads", "1"])
            ratios.append((time.perf_counter() - began) / seconds)
            if f",{engine},".encode() not in rows:
                raise RuntimeError(f"another engine has run: {words}")
        print(f"  {statistics.median(ratios):.2f}  {' '.join(words)}")


def live_worlds(follow: Follow) -> None:
    print(f"  A live world's speed over that of a headless command; medians of {ROUNDS} rounds")
    print("  out of sight, drawing")
    for line in WORLDS:
        window = follow(line)
        lift_speed_limit(window)
        window.press("n")
        ratios: dict[bool, list[float]] = {True: [], False: []}
        for _ in range(ROUNDS):
            spells = {is_hidden: play(window, is_hidden) for is_hidden in ratios}
            native_turns = spells[True][0]
            began = time.perf_counter()
            run_native("release", f"{line} --headless --threads 1 --turns {native_turns}".split())
            native_rate = native_turns / (time.perf_counter() - began)
            for is_hidden, (turns, seconds) in spells.items():
                ratios[is_hidden].append(turns / seconds / native_rate)
        print(f"  {statistics.median(ratios[True]):.2f} {statistics.median(ratios[False]):.2f}  {line}")
        window.page.close()


def waits(follow: Follow) -> None:
    print("  The longest task in ms: of the first second after the buttons, and of three more seconds")
    for line, buttons in [
        ("rps", ["Play"]),
        ("rps 2048 2048 0 0 0", ["Play"]),
        ("rps 4096 4096 0 0 0", ["Play"]),
        ("lattice lizard-spock --size 2048x2048", ["Play"]),
        ("lattice", ["Gallery…"]),
        ("rps --experiment runs=2048", ["Run"]),
        ("life -ws 2048x2048 --edge open", ["Play"]),
        ("vehicles --size 8000x8000 --vehicles 20000", ["Play"]),
        ("flood --size 64 --colours 10", ["Solution"]),
    ]:
        window = follow(line)
        if buttons == ["Play"]:
            lift_speed_limit(window)
        longest = []
        for labels, seconds in [(buttons, 1), ([], 3)]:
            window.page.evaluate("window.longest = 0")
            window.click(*labels)
            window.page.wait_for_timeout(seconds * 1000)
            task = window.page.evaluate("window.longest")
            longest.append(f"{task:4.0f}" if task else f"<{LEAST_REPORTED_MILLISECONDS}".rjust(4))
        print(f"  {' '.join(longest)}  {line}: {', '.join(buttons)}")
        window.page.close()


def follower(context: BrowserContext, address: str) -> Follow:
    context.add_init_script(PROBES)
    return lambda line: Window(context, address, line.replace(" ", "+"))


def main() -> None:
    with serve_site() as address, sync_playwright() as playwright, launch(playwright, *FLAGS) as browser:
        print(f"\nThe site in Chromium {browser.version}, at 1280 × 800")
        follow = follower(browser.new_context(viewport={"width": 1280, "height": 800}), address)
        experiments(follow)
        live_worlds(follow)
        waits(follow)


if __name__ == "__main__":
    main()
