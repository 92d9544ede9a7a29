"""`lissom view`, with its page opened in headless Chromium."""

import io
import json
import math
import os
import shutil

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = """--headless --window-size=640,520 --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic
    --no-first-run --disable-background-networking --disable-component-update --disable-sync"""
NASTY = "</script><!--<img/src=x/onerror=document.title='run'>"
LEFT, RIGHT = (67, 198, 232), (255, 148, 87)


def joint(name, offset, inside):
    return f"JOINT {name}\n{{\nOFFSET {offset}\nCHANNELS 3 Zrotation Xrotation Yrotation\n{inside}}}\n"


def end(offset):
    return f"End Site\n{{\nOFFSET {offset}\n}}\n"


def write_stander(path, frames, top="Head", travel=0.0):
    """Legs of 80 cm stand still for a second; then the body glides along Z by `travel` cm a second."""
    body = joint("Spine", "0 20 0", joint(top, "0 35 0", end("0 15 0")))
    for side, x in (("Left", 10), ("Right", -10)):
        foot = joint(f"{side}Foot", "0 -40 0", joint(f"{side}Toe", "0 -7 14", end("0 0 5")))
        body += joint(f"{side}UpLeg", f"{x} 0 0", joint(f"{side}Leg", "0 -40 0", foot))
    rows = (
        f"0 87 {travel * max(f / 30 - 1, 0):.3f} 0 0 0 {10 * math.sin(f / 9):.2f}{' 0' * 29}\n" for f in range(frames)
    )
    channels = "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"
    header = f"HIERARCHY\nROOT Hips\n{{\nOFFSET 0 0 0\n{channels}\n{body}}}\n"
    path.write_text(f"{header}MOTION\nFrames: {frames}\nFrame Time: 0.0333333333\n{''.join(rows)}")
    return path


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * as_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.execute_cdp_cmd("Network.enable", {})
        yield driver


@pytest.fixture
def view(lissom, browser, tmp_path):
    """Opens the page of some motions, paused. Afterwards, it must have logged no error and asked for nothing."""

    def open_page(*motions, time=0):
        lissom("view", *motions, "-o", tmp_path / "page.html")
        browser.get(f"{(tmp_path / 'page.html').as_uri()}#t={time}")
        WebDriverWait(browser, 120).until(lambda b: b.execute_script("return document.body.dataset.state != 'loading'"))
        assert browser.execute_script("return document.body.dataset.state") == "ready"
        return browser

    browser.get("about:blank")
    browser.get_log("performance")
    yield open_page
    assert browser.get_log("browser") == []
    events = (json.loads(entry["message"])["message"] for entry in browser.get_log("performance"))
    asked = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [(tmp_path / "page.html").as_uri()]


def place(page, panel, name):
    """A joint's place in its panel: in leg lengths, with Y up."""
    script = "return [...lissom.panels[arguments[0]].layers[0].labels.find(l => l.name == arguments[1]).position]"
    return page.execute_script(script, panel, name)


def pixels_of(element, colour, columns=(0, 1)):
    """How many pixels have this colour's hue, among a share of the columns."""
    image = Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB").convert("HSV")
    image = image.crop((columns[0] * image.width, 0, columns[1] * image.width, image.height))
    hue = Image.new("RGB", (1, 1), colour).convert("HSV").getpixel((0, 0))[0]
    return sum(abs(h - hue) < 8 and s > 100 and v > 100 for h, s, v in image.getdata())


def test_two_motions_play_side_by_side(view, tmp_path):
    page = view(write_stander(tmp_path / "a.bvh", 91, travel=240), write_stander(tmp_path / "b.bvh", 31), time=2)
    assert [title.text for title in page.find_elements(By.TAG_NAME, "h2")] == ["a.bvh", "b.bvh"]
    assert place(page, 0, "LeftToe") == pytest.approx([10 / 80, 0.018, (14 + 240) / 80], abs=1e-3)
    assert place(page, 1, "LeftToe") == pytest.approx([10 / 80, 0.018, 14 / 80], abs=1e-3)
    canvas, contacts = page.find_element(By.ID, "view"), page.find_element(By.ID, "contacts")
    for half in ((0, 0.5), (0.5, 1)):  # The camera has followed the first body for three leg lengths.
        assert pixels_of(canvas, LEFT, half) > 100
    assert pixels_of(contacts, RIGHT, (0, 0.3)) > 500
    assert pixels_of(contacts, RIGHT, (0.5, 1)) == 0

    ActionChains(page).send_keys(Keys.ARROW_RIGHT).perform()
    assert page.execute_script("return lissom.time") == pytest.approx(2 + 1 / 30)
    page.find_element(By.ID, "scrub").click()
    assert page.execute_script("return lissom.time") == pytest.approx(1.5, abs=0.05)
    before = page.execute_script("return lissom.stage.orbit.position.x")
    ActionChains(page).drag_and_drop_by_offset(canvas, 60, 0).perform()
    assert abs(page.execute_script("return lissom.stage.orbit.position.x") - before) > 0.1
    page.find_element(By.ID, "play").click()
    WebDriverWait(page, 60).until(lambda b: abs(b.execute_script("return lissom.time") - 1.5) > 0.1)


def test_names_stay_text(view, tmp_path):
    title = "<img src=x onerror=alert(1)> &amp; é.bvh"
    page = view(write_stander(tmp_path / title, 5, top=NASTY))
    assert page.title == f"{title} - lissom"
    assert page.find_element(By.TAG_NAME, "h2").text == title
    script = """const at = lissom.panels[0].layers[0].labels[2].position.clone().project(lissom.stage.cameras[0]);
        return [at.x * lissom.stage.canvas.clientWidth / 2, -at.y * lissom.stage.canvas.clientHeight / 2]"""
    x, y = page.execute_script(script)
    ActionChains(page).move_to_element_with_offset(page.find_element(By.ID, "view"), round(x), round(y)).perform()
    assert page.find_element(By.ID, "tip").text == NASTY
    assert page.find_elements(By.TAG_NAME, "img") == []


def test_a_long_clip_and_a_skeleton_that_is_no_body_open(view, tmp_path):
    stick = tmp_path / "stick.bvh"
    root = "ROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
    stick.write_text(f"HIERARCHY\n{root}{end('0 7 0')}}}\nMOTION\nFrames: 1\nFrame Time: 0.1\n0 0 0\n")
    page = view(write_stander(tmp_path / "long.bvh", 100_000, travel=0.8), stick, time=3001)
    assert page.find_element(By.ID, "clock").text.endswith("frame 90030")
    assert place(page, 0, "Hips")[2] == pytest.approx(30, abs=0.01)
    assert place(page, 1, "a_End")[1] - place(page, 1, "a")[1] == pytest.approx(2)


def test_real_characters_and_z_up_capture_stand_on_the_ground(view, data):
    page = view(data / "motion/style_elated_zup_m.bvh", data / "characters/female_a_pose.glb")
    assert place(page, 0, "Head")[1] > 1.5
    assert 0 < place(page, 0, "LeftToe")[1] < 0.15
    assert 0 < place(page, 1, "ball_l")[1] < 0.05
    assert page.execute_script("return lissom.panels.map(panel => panel.layers[0].clothed)") == [False, True]


def test_a_wrong_call_loses_no_file(lissom, tmp_path):
    first, second = write_stander(tmp_path / "a.bvh", 2), write_stander(tmp_path / "b.bvh", 3)
    text = second.read_text()
    assert ".html" in lissom("view", first, "-o", second, code=2).stderr
    assert second.read_text() == text
    assert "lost.bvh" in lissom("view", first, tmp_path / "lost.bvh", "-o", tmp_path / "p.html", code=1).stderr
    assert not (tmp_path / "p.html").exists()
