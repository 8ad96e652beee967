"""Unpacks the zip that `scripts/package windows` made, and uses it under Wine. It needs an X display of 1280x720."""
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile

from PIL import Image, ImageChops, ImageStat

from browser import wait_for

ROOT = pathlib.Path(__file__).resolve().parents[2]
NATIVE = ROOT / 'build/bin/sightline'
APP_DATA = pathlib.Path(os.environ['WINEPREFIX'], 'drive_c/users', pathlib.Path.home().name, 'AppData')


def output_of(*command, status=0):
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert done.returncode == status, f'{command} gave {done.returncode}: {done.stderr}'
    return (done.stdout or done.stderr).decode()


def xdotool(*words):
    printed = output_of('xdotool', *map(str, words))
    # The window is drawn by another process, in software.
    time.sleep(1)
    return printed


def find_window(title):
    """Returns its number, and puts the keyboard in it."""
    search = ('xdotool', 'search', '--onlyvisible', '--name', title)
    window = wait_for(lambda: subprocess.run(search, capture_output=True, text=True).stdout, title).split()[0]
    xdotool('windowactivate', '--sync', window)
    return window


def difference_between(first, second):
    pictures = (Image.open(each).convert('RGB') for each in (first, second))
    return max(ImageStat.Stat(ImageChops.difference(*pictures)).mean)


class WindowsTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(suffix=' Größe 地図')))
        package, = ROOT.glob('build-windows/sightline-*-windows.zip')
        zipfile.ZipFile(package).extractall(self.folder)
        self.home = self.folder / package.stem
        self.program = ('wine', self.home / 'sightline.exe')
        self.map = self.folder / 'höhle 地図.sightline.json'
        shutil.copy(self.home / 'maps/tiny.sightline.json', self.map)
        for kind in ('Local', 'Roaming'):
            shutil.rmtree(APP_DATA / kind / 'Sightline', ignore_errors=True)

    def start(self, *command):
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, cwd=self.folder))
        self.addCleanup(process.kill)
        return process

    def start_editor(self, *arguments):
        return self.start('wine', self.home / 'sightline-editor.exe', *arguments)


class Package(WindowsTest):
    def test_needs_only_what_windows_has(self):
        own = {'advapi32', 'gdi32', 'imm32', 'kernel32', 'msvcrt', 'ole32', 'shell32', 'user32', 'ws2_32', 'mswsock'}
        for name in ('sightline.exe', 'sightline-editor.exe', 'sightline-c.dll'):
            needs = re.findall(r'DLL Name: (\w+)', output_of('x86_64-w64-mingw32-objdump', '-p', self.home / name))
            self.assertLessEqual({each.lower() for each in needs}, own)
        self.assertIn('GLFW_ICON', output_of('wrestool', '--list', self.home / 'sightline-editor.exe'))

    def test_the_library_has_the_whole_c_api_and_all_that_c_sharp_calls(self):
        table = output_of('x86_64-w64-mingw32-objdump', '-p', self.home / 'sightline-c.dll')
        exported = set(re.findall(r'^\t\[ *\d+\] (\w+)$', table, re.MULTILINE))
        on_linux = output_of('nm', '-D', '--defined-only', '-j', ROOT / 'build/engine/libsightline-c.so')
        self.assertEqual(exported, set(on_linux.split()))
        called = set(re.findall(r'extern .*?(sightline_\w+)\(', (self.home / 'csharp/Sightline.cs').read_text()))
        self.assertTrue(called)
        self.assertLessEqual(called, exported)

        output_of('x86_64-w64-mingw32-gcc-posix', self.home / 'examples/replan.c', '-I', self.home / 'include',
                  self.home / 'lib/sightline-c.lib', '-o', self.home / 'replan.exe')
        self.assertEqual(output_of('wine', self.home / 'replan.exe').splitlines(),
                         (ROOT / 'tests/examples/replan.txt').read_text().splitlines())

    def test_commands_take_and_print_names_in_any_script(self):
        copy = self.folder / 'копия.sightline.json'
        output_of(*self.program, 'convert', self.map, copy)
        self.assertEqual(json.loads(copy.read_text())['obstacles'][0]['id'], 'crate')
        self.assertIn('пусто.obj: cannot open it', output_of(*self.program, 'info', 'пусто.obj', status=2))

    def test_reads_and_writes_on_a_network_share(self):
        share = pathlib.Path(os.environ['WINEPREFIX'], 'dosdevices/unc/art/levels')
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.home)
        self.addCleanup(share.unlink)
        output_of(*self.program, 'convert', r'\\art\levels\maps\meadow.tmx', r'\\art\levels\docs\m.sightline.json')
        self.assertIn('"../maps/meadow.tmx"', (self.home / 'docs/m.sightline.json').read_text())
        self.assertIn('islands', output_of(*self.program, 'info', r'\\art\levels\docs\m.sightline.json'))

    def test_renders_what_linux_does(self):
        for program, name in ((self.program, 'windows.png'), ((NATIVE,), 'linux.png')):
            output_of(*program, 'render', self.home / 'maps/outpost.sightline.json', '-o', self.folder / name)
        self.assertLess(difference_between(self.folder / 'windows.png', self.folder / 'linux.png'), 0.1)


class Editor(WindowsTest):
    def drop_box(self):
        xdotool('mousemove', 760, 470, 'key', 'b')
        xdotool('mousedown', 1)
        xdotool('mouseup', 1)

    def obstacles_in(self, path):
        return len(json.loads(path.read_text())['obstacles'])

    def test_recovers_an_edit_and_saves_it_through_the_systems_dialog(self):
        editor = self.start_editor(self.map)
        find_window('sightline.json - Sightline')
        self.drop_box()
        wait_for(lambda: list(APP_DATA.glob('Local/Sightline/recovery/*.json')), 'the recovery copy')
        editor.kill()
        editor.wait()
        self.assertIn('höhle 地図', (APP_DATA / 'Roaming/Sightline/settings.json').read_text())

        editor = self.start_editor()
        find_window('outpost.* - Sightline')
        xdotool('key', 'Return')
        find_window(r'^\*h.* - Sightline')
        xdotool('key', 'ctrl+s')
        wait_for(lambda: self.obstacles_in(self.map) == 2, 'the save')

        xdotool('key', 'ctrl+shift+s')
        find_window('^Save the map$')
        xdotool('key', 'Home', 'shift+End')
        xdotool('type', 'other')
        xdotool('key', 'Return')
        find_window('^other.* - Sightline')
        self.assertEqual(self.obstacles_in(self.folder / 'other.sightline.json'), 2)
        xdotool('key', 'ctrl+q')
        self.assertEqual(editor.wait(60), 0)
        self.assertEqual(list(APP_DATA.glob('Local/Sightline/recovery/*')), [])

    def test_the_live_link_works_both_ways_round(self):
        games = (('wine', ROOT / 'build-windows/bin/example-game.exe'), (ROOT / 'build/bin/example-game',))
        for game, editor in zip(games, ((NATIVE,), self.program)):
            port = self.start(*game, '--live', '0', 'secret').stdout.readline().split()[-1].decode()
            attached = self.start(*editor, 'attach', port, '--token', 'secret')
            find_window(f'{port}.* - Sightline')
            attached.kill()


if __name__ == '__main__':
    unittest.main()
