"""The browser's editor in headless Chromium, given real pointer and key events."""
import contextlib
import functools
import http.server
import json
import os
import pathlib
import shutil
import threading
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


class Site(http.server.ThreadingHTTPServer):
    """A server that adds no special headers, and notes what it is asked for."""

    def __init__(self, folder):
        self.requests = []
        site = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                site.requests.append((self.command, self.path))

            def handle(self):
                # A test may end in the middle of a download.
                with contextlib.suppress(ConnectionError):
                    super().handle()

        super().__init__(('127.0.0.1', 0), functools.partial(Handler, directory=folder))
        self.address = f'http://127.0.0.1:{self.server_port}/'
        threading.Thread(target=self.serve_forever, daemon=True).start()


def wait_for(condition, what):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f'waited in vain for {what}')
        time.sleep(0.05)
    return value


# Counts the frames that the page has asked for, and those that it has had.
COUNT_FRAMES = '''
    window.frameCount = {asked: 0, drawn: 0};
    const ask = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => {
        ++frameCount.asked;
        return ask((time) => { try { draw(time); } finally { ++frameCount.drawn; } });
    };'''


class Browser:
    def __init__(self, scratch, *flags):
        self.downloads = pathlib.Path(scratch, 'downloads')
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which('chromium')
        for flag in ('--headless', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--no-first-run',
                     '--disable-background-networking', '--disable-component-update', '--disable-sync',
                     '--disable-quic', f'--user-data-dir={scratch}/profile', *flags):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument('--no-sandbox')
        options.set_capability('goog:loggingPrefs', {'browser': 'ALL', 'performance': 'ALL'})
        self.driver = webdriver.Chrome(service=Service(shutil.which('chromedriver')), options=options)
        self.run = self.driver.execute_script
        self.tell('Browser.setDownloadBehavior', behavior='allow', downloadPath=str(self.downloads))
        self.prepare_tab()

    def tell(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def prepare_tab(self):
        self.tell('Page.addScriptToEvaluateOnNewDocument', source=COUNT_FRAMES)
        self.resize(1280, 720, 1)

    def resize(self, width, height, density):
        self.tell('Emulation.setDeviceMetricsOverride', width=width, height=height, deviceScaleFactor=density,
                  mobile=False)

    def open(self, address):
        self.driver.get(address)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def settle(self):
        wait_for(lambda: self.run('return window.sightline && frameCount.asked == frameCount.drawn'), 'an idle editor')

    def complaints(self):
        """Errors and warnings in the console, which is where WebGL reports a wrong call."""
        return [entry['message'] for entry in self.driver.get_log('browser')
                if entry['level'] in ('WARNING', 'SEVERE') and 'GPU stall' not in entry['message']]

    def events(self, name):
        """Those of the DevTools protocol, since the last call."""
        logged = (json.loads(entry['message'])['message'] for entry in self.driver.get_log('performance'))
        return [event['params'] for event in logged if event['method'] == name]

    def addresses_asked(self):
        return [event['request']['url'] for event in self.events('Network.requestWillBeSent')
                if event['documentURL'].startswith('http')]

    def screen(self):
        return self.run('return sightline.readScreen()')

    def text(self):
        return '\n'.join(words.replace('\n', ' ') for words, _ in self.screen())

    def pixel_of(self, point):
        return self.run('return sightline.pixelOf(...arguments)', *point)

    def mouse(self, kind, pixel, buttons):
        self.tell('Input.dispatchMouseEvent', type=kind, x=pixel[0], y=pixel[1], buttons=buttons, clickCount=1,
                  button='left' if buttons or kind == 'mouseReleased' else 'none')

    def drag(self, *pixels):
        self.mouse('mouseMoved', pixels[0], 0)
        self.mouse('mousePressed', pixels[0], 1)
        for pixel in pixels[1:]:
            self.mouse('mouseMoved', pixel, 1)
            self.settle()
        self.mouse('mouseReleased', pixels[-1], 0)
        self.settle()

    def click_on(self, *labels):
        """Each is a control's words or, failing that, part of them."""
        for label in labels:
            # A dialog is drawn last, over the rest.
            shown = self.screen()[::-1]
            places = [at for words, at in shown if words == label] or [at for words, at in shown if label in words]
            assert places, f'nothing says {label!r} in:\n{self.text()}'
            self.drag(places[0])

    def press(self, keys, holding=None):
        actions = webdriver.ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(keys).key_up(holding)
        else:
            actions.send_keys(keys)
        actions.perform()
        self.settle()

    def drop(self, *paths):
        dragged = {'items': [], 'files': [str(path) for path in paths], 'dragOperationsMask': 1}
        before = self.run('return frameCount.asked')
        for kind in ('dragEnter', 'dragOver', 'drop'):
            self.tell('Input.dispatchDragEvent', type=kind, x=600, y=300, data=dragged)
        wait_for(lambda: self.run('return frameCount.asked') > before, 'the drop')
        self.settle()

    def downloaded(self, name):
        wait_for((self.downloads / name).exists, f'the download of {name}')
        return self.downloads / name
