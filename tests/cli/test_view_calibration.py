"""`lissom view --calibration`, in headless Chromium."""

import json
import math

import pytest
from selenium.webdriver.common.by import By
from test_view import browser, pixels_of, place, view  # noqa: F401

SENSOR = (255, 225, 77)


@pytest.fixture
def person(lissom, walk, tmp_path):
    lissom("convert", walk, tmp_path / "joints.csv")
    lissom("calibrate", tmp_path / "joints.csv", tmp_path / "me.bvh", "--report", tmp_path / "me.json")
    return tmp_path / "me.bvh", tmp_path / "me.json"


def test_the_page_shows_the_sensors_and_the_mean_body(view, person):  # noqa: F811
    motion, report = person
    page, found = view(motion, "--calibration", report, time=1), json.loads(report.read_text())
    layer = "lissom.panels[0].layers.at(-1)"
    sensors = dict(page.execute_script(f"return {layer}.labels.map(l => [l.name, [...l.position]])"))
    assert sensors.keys() == found["sensors"].keys()
    assert math.dist(sensors["LeftLeg"], place(page, 0, "LeftLeg")) < 0.02
    mean_thigh = page.execute_script(f"return {layer}.mean[2].position.length()")
    assert mean_thigh == pytest.approx(found["sizes"]["thigh"]["population_mean"], abs=1e-4)
    assert pixels_of(page.find_element(By.TAG_NAME, "body"), SENSOR) > 0


def test_another_skeletons_report_is_refused(lissom, walk, person, tmp_path):
    done = lissom("view", walk, "--calibration", person[1], "-o", tmp_path / "page.html", code=1)
    assert "me.json: is of another" in done.stderr
