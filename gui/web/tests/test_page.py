"""The site that gui/web/build has written, in a real browser and beside the native console program."""

import gzip
import json
from pathlib import Path

import pytest
from driver import SCREENSHOTS, SITE, Open, Window, launch, run_native
from playwright.sync_api import BrowserContext, Playwright, expect

MEADOW = """states = ["empty", "grass"]
reactions = ["grass + empty -> grass + grass @ 1", "grass -> empty @ 0.25"]
"""


def native(line: str, *more: str | Path) -> bytes:
    return run_native("debug", [*line.split(), *more])


def test_the_site_is_under_6_mb_gzipped() -> None:
    size = sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in SITE.iterdir())
    assert size < 6_000_000


@pytest.mark.parametrize(
    "line",
    [
        "rps 100 100 0 0 0 --seed 1",
        "rps 256 256 -0.5 0.25 0 --engine tiled --seed 18446744073709551615",
        "rps 40 30 0 0 0 --engine batched --run 300 --seed 3",
        "lattice lizard-spock --size 70x50 --neighbourhood moore --seed 4",
        "lattice may-leonard --size 256x256 --engine tiled --seed 5",
        "lattice public-goods --size 64x64 --seed 9",
        "lattice zgb --size 64x64 --seed 10",
        "lattice tasep --seed 11",
        "lattice drylands --size 64x64 --seed 12",
        "lattice forest-fire --size 64x64 --seed 13",
        "lattice nowak-may --size 300x80 --seed 14",
        "lattice dilemma --size 32x32 --engine batched --seed 15",
        "lattice cyclic --size 1100x1000 --seed 16",
        "lattice may-leonard --size 40x40 --neighbourhood hexagonal --seed 17",
        "lattice ising --size 12x10x8 --seed 18",
        "lattice network-sis --seed 19",
        "lattice death-birth --network scale-free:300:2 --seed 20",
        "life -ws 200x150 --edge torus --seed 6",
        "life -ws 60x60 --edge open --engine hashlife --seed 7",
        "vehicles --seed 8",
    ],
)
def test_a_link_plays_the_native_programs_run(follow: Open, line: str) -> None:
    line += " --turns 20"
    window = follow(line.replace(" ", "+") + "+--play")
    window.wait_for("Generation 20" if line.startswith("life") else "Turn 20")
    window.photograph(line.split()[0])
    assert window.counts() == native(line + " --csv -")


def test_the_first_screen_plays_and_paints_and_asks_before_that_is_lost(follow: Open) -> None:
    window = follow("")
    window.click("Play")
    window.wait_for("Turn ")
    window.click("Pause", "Paint")
    world = window.widget("The world")
    window.drag(world.at(0.3, 0.3), world.at(0.7, 0.6))
    window.wait_for(", painted")
    window.photograph("painted")
    with window.page.expect_event("dialog") as asking:
        window.page.close(run_before_unload=True)
    assert asking.value.type == "beforeunload"
    asking.value.accept()


def test_work_outlasts_the_loss_of_the_graphics(follow: Open) -> None:
    window = follow("rps+40+30+0+0+0+--seed+1")
    window.wait_for("Turn 0")
    window.click("Paint", "The world")
    window.wait_for(", painted")
    cells = window.download("Export", "Cells as .npy, .csv or .asc…")
    window.page.evaluate(
        "document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    )
    expect(window.page.get_by_role("status")).to_contain_text("taken away this page's graphics")
    window.photograph("context-lost")
    window.page.on("dialog", lambda dialog: dialog.accept())
    with window.page.expect_event("load"):
        window.page.get_by_role("button", name="Reload").click()
    window.wait_for("Kept from an earlier visit")
    window.photograph("kept-work")
    window.click("Open it")
    window.wait_for(", painted")
    assert window.download("Export", "Cells as .npy, .csv or .asc…") == cells


def test_lifes_buttons_copy_and_paste(follow: Open) -> None:
    window = follow("life+-s+glider+-ws+20x20")
    window.wait_for("Generation 0")
    window.click("Select")
    window.press("Control+a")
    window.click("Copy")
    window.wait_until(lambda: "3o" in window.page.evaluate("navigator.clipboard.readText()"))
    window.press("Backspace")
    window.page.evaluate("navigator.clipboard.writeText('x = 2, y = 2\\n2o$2o!')")
    window.click("Paste")
    window.wait_for("Click to place it")
    window.click("The world")
    assert window.counts().splitlines()[-1].startswith(b"0,4")


def test_a_copied_link_holds_an_edited_model_and_its_seed(follow: Open, address: str, tmp_path: Path) -> None:
    teacher = follow("lattice+contact+--size+40x30+--seed+9+--turns+10")
    teacher.click("Gallery…")
    teacher.widget("Open lizard-spock")
    teacher.photograph("gallery")
    teacher.click("Close", "Edit")
    teacher.click("Model text")
    teacher.press("Control+a")
    teacher.paste(MEADOW)
    teacher.click("Apply")
    link = teacher.copy_link()
    teacher.photograph("editor")
    assert link.startswith(address + "#lattice+model.toml+")
    assert teacher.page.url == link

    # Pasting it over another link changes only what follows the #.
    student = follow("race")
    student.page.evaluate("link => { location.hash = link }", link.split("#")[1] + "+--play")
    student.page.wait_for_event("load")
    student.wait_for("Turn 10")
    model = tmp_path / "meadow.toml"
    model.write_text(MEADOW)
    size = link.split("--size+")[1].split("+")[0]
    assert student.counts() == native(f"lattice --size {size} --seed 9 --turns 10 --csv -", model)


def test_a_bad_link_shows_its_fault_as_text_over_the_first_screen(follow: Open) -> None:
    window = follow("lattice+contact+--size+%3Cimg%20src=x%3E")
    window.wait_for("This link cannot be opened")
    assert "'<img src=x>'" in window.text()
    assert "PRESETS" in window.text()
    window.photograph("bad-link")


def test_files_pass_both_ways(follow: Open, tmp_path: Path) -> None:
    line = "rps 60 40 0 0 0 --seed 2 --headless"
    files = {name: tmp_path / name for name in ("5.biotope", "6.biotope", "6.npy", "glider.rle")}
    native(f"{line} --turns 5 --save", files["5.biotope"])
    native(f"{line} --turns 6 --save", files["6.biotope"], "--state", files["6.npy"])
    files["glider.rle"].write_text("x = 3, y = 3\nbo$2bo$3o!\n")

    window = follow("race")
    window.upload(files["5.biotope"], "File", "Open…")
    window.wait_for("Turn 5")
    window.click("Step")
    window.wait_for("Turn 6")
    assert window.download("File", "Save…", "mine.biotope") == files["6.biotope"].read_bytes()
    assert window.download("Export", "Cells as .npy, .csv or .asc…") == files["6.npy"].read_bytes()
    for item in ("World as PNG…", "Window as PNG…"):
        assert window.download("Export", item).startswith(b"\x89PNG")

    window.click("Export", "Record a GIF…", "Save", "Step")
    with window.page.expect_download() as waiting:
        window.click("End GIF")
    assert waiting.value.path().read_bytes().startswith(b"GIF89a")

    window.drop(files["glider.rle"])
    window.wait_for("glider.rle")
    assert "Generation 0" in window.text()
    files["6.biotope"].write_bytes(files["6.biotope"].read_bytes()[:-1])
    window.drop(files["6.biotope"])
    window.wait_for("Cannot read 6.biotope: it is cut short or damaged")


def test_an_experiment_gives_the_native_programs_files(follow: Open, tmp_path: Path) -> None:
    settings = ["model=contact", "size=16", "turns=50", "runs=256", "seed=1"]
    window = follow("rps" + "".join(f"+--experiment+{setting}" for setting in settings))
    window.wait_for("runs will take ")
    line = " ".join(window.sweep_words())
    window.click("Run")
    window.wait_for("Done: ")
    window.photograph("experiment")
    summary = tmp_path / "summary.csv"
    downloads = []
    window.page.on("download", lambda download: downloads.append(download.suggested_filename))
    assert window.download("Export", "Runs as CSV…", "runs.csv") == native(f"{line} --summary", summary)
    assert "model" in json.loads(window.download("Export", "Their settings as JSON…"))
    assert downloads == ["runs.csv", "runs.csv.json"]
    assert window.download("Export", "Summary as CSV…") == summary.read_bytes()
    curve = window.download("Export", "Curve as PNG or SVG…")
    assert curve.startswith(b"\x89PNG")
    (SCREENSHOTS / "curve.png").write_bytes(curve)


def test_the_solver_deals_the_native_programs_game(follow: Open) -> None:
    window = follow("flood")
    window.click("Expert")
    window.fill("Seed", "7")
    window.click("New game")
    window.wait_for("seed 7")
    window.press("v")
    window.wait_for("olution")
    window.photograph("flood")
    window.click("Copy this game's ID")
    game = window.page.evaluate("navigator.clipboard.readText()")
    file = native("flood new --level expert --seed 7 -").decode()
    limit, *cells = file.split("moves:")[1].split()
    assert game == f"14x14:{''.join(cells)},{limit}"


def test_settings_and_scores_outlast_the_page(follow: Open) -> None:
    window = follow("")
    window.fill("Width", "123")
    window.click("Flood-It")
    window.paste("3x3:012123230,6")
    window.wait_for("3 × 3 in 4 colours")
    for digit in "12301":
        window.press(digit)
    window.wait_until(lambda: window.page.evaluate("localStorage['/biotope/scores.json']"))
    window.page.reload()
    window.click("Play")
    window.wait_for("123 × ")
    scores = json.loads(window.page.evaluate("localStorage['/biotope/scores.json']"))
    assert len(scores["scores"]["flood"]["custom"]) == 1


def test_the_race_is_played_and_each_visit_draws_other_seeds(follow: Open) -> None:
    links = {follow("race").copy_link() for _ in range(2)}
    assert len(links) == 2
    window = follow("race+--seed+1")
    window.widget("Play")
    for key in ("Enter", "1", "ArrowDown", "Enter"):
        window.press(key)
    window.wait_for("Round 1")
    window.photograph("race")


def test_the_page_shows_its_progress_and_says_if_the_program_does_not_come(
    context: BrowserContext, address: str
) -> None:
    page = context.new_page()
    waiting = []
    page.route("**/*.wasm", lambda route: waiting.append(route))
    page.goto(address)
    expect(page.get_by_role("status")).to_have_text("Loading…")
    expect(page.get_by_role("progressbar")).to_have_attribute(
        "max", str((SITE / "biotope_bg.wasm").stat().st_size)
    )
    page.screenshot(path=SCREENSHOTS / "loading.png")
    waiting[0].fulfill(status=404)
    expect(page.get_by_role("status")).to_have_text("Biotope could not be loaded: the server answered 404")
    page.route("**/*.wasm", lambda route: route.fulfill(body=(SITE / "biotope_bg.wasm").read_bytes()[:9999]))
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("status")).to_contain_text("its download is damaged or cut short")


def test_without_webgl_the_page_says_so(playwright: Playwright, address: str) -> None:
    with launch(playwright, "--disable-3d-apis") as browser:
        page = browser.new_page()
        page.goto(address)
        expect(page.get_by_role("status")).to_contain_text("Biotope draws with WebGL")
        page.screenshot(path=SCREENSHOTS / "no-webgl.png")


def test_a_world_too_large_for_the_memory_is_refused(playwright: Playwright, address: str) -> None:
    # That is 128 MB.
    with launch(playwright, "--js-flags=--wasm-max-mem-pages=2048") as browser:
        window = Window(browser.new_context(), address, "lattice+contact+--size+16384x16384+--play")
        window.wait_for("There is not enough free memory")
        window.fill("Size", "50x50")
        window.click("Step")
        window.wait_for("Turn 0")


def test_a_measure_that_would_hold_up_the_page_is_refused(follow: Open) -> None:
    window = follow("rps+401+400+0+0+0+--turns+1+--play")
    window.wait_for("Turn 1")
    window.click("Large plot", "What to plot", "Wavelength (cells)")
    window.wait_for("would hold up a browser")
