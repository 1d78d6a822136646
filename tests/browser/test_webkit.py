"""The same site in WebKitGTK, the nearest thing to an iPhone that runs on a build machine."""

import os
import shutil
import signal
import subprocess
from contextlib import closing

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser.hosting import Host

DRIVER = shutil.which("WebKitWebDriver")

pytestmark = [
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
    pytest.mark.skipif(not (DRIVER and shutil.which("Xvfb")), reason="needs WebKitWebDriver and Xvfb"),
]


@pytest.fixture
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.send_signal(signal.SIGINT)


@pytest.fixture
def webkit(display, tmp_path):
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    service = webdriver.WebKitGTKService(DRIVER, env=os.environ | homes | {"DISPLAY": display})
    with webdriver.WebKitGTK(service=service) as driver:
        yield driver


def find(driver, selector):
    return WebDriverWait(driver, 120, 0.1).until(
        lambda driver: driver.find_element(By.CSS_SELECTOR, selector)
    )


def roll(driver, command):
    assert find(driver, "html[data-ready], html[data-failed]").get_attribute("data-failed") is None
    field = find(driver, "[data-testid=command]")
    field.clear()
    field.send_keys(command)
    find(driver, "[data-testid=roll]").click()


def expect_result(driver, total):
    """A total comes into view only once the dice have landed."""
    WebDriverWait(driver, 20, 0.1).until(
        lambda driver: total in find(driver, "[data-testid=result]").text, f"{total} is not shown"
    )


def test_it_starts_rolls_and_reloads_offline(webkit, site):
    with closing(Host(site)) as host:
        webkit.get(host.url + "#/roll")
        roll(webkit, "2D1+4321")
        expect_result(webkit, "4323")
        find(webkit, "html[data-offline-ready]")
    webkit.refresh()
    assert find(webkit, "html[data-ready]").get_attribute("data-ready") == "snapshot"
    expect_result(webkit, "4323")
    roll(webkit, "3D1+1234")
    expect_result(webkit, "1237")
