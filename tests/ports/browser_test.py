"""Uses the site that `scripts/package web` made, as a student and a level designer would."""
import gzip
import json
import pathlib
import subprocess
import tempfile
import time
import unittest
import zipfile

from selenium.webdriver import Keys

from browser import Browser, Site, wait_for

ROOT = pathlib.Path(__file__).resolve().parents[2]
SITE = ROOT / 'build-web/site'


def native(*arguments):
    printed = subprocess.run([ROOT / 'build/bin/sightline', *arguments, '--json'], check=True, capture_output=True)
    return json.loads(printed.stdout.splitlines()[-1])


def native_cost(path):
    """Of the trip that is saved in the map."""
    trip = json.loads(path.read_text())['trip']
    ends = (','.join(map(str, trip[end])) for end in ('from', 'to'))
    return native('path', path, '--from', next(ends), '--to', next(ends), '--radius', str(trip['radius']))['cost']


class BrowserTest(unittest.TestCase):
    flags = ()

    def setUp(self):
        self.scratch = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.site = self.enterContext(Site(SITE))
        self.addCleanup(self.site.shutdown)
        self.page = Browser(self.scratch, *self.flags)
        self.addCleanup(self.page.driver.quit)

    def open(self, link=''):
        self.page.open(self.site.address + link)

    def cost(self):
        words = [words for words, _ in self.page.screen()]
        return float(words[words.index('Cost') + 1])

    def drag(self, *points):
        self.page.drag(*map(self.page.pixel_of, points))

    def drop_box(self):
        self.page.press('b')
        self.drag((8, 0, 3.5), (8.5, 0, 5), (9, 0, 6.5))
        self.page.press(Keys.ESCAPE)

    def save_as(self, name):
        self.page.press('s', holding=Keys.CONTROL)
        self.page.press(name + Keys.ENTER)


class Editing(BrowserTest):
    def tearDown(self):
        self.assertEqual(self.page.complaints(), [])

    def test_edits_steps_and_saves_a_map_that_opens_natively(self):
        self.open('#sample=tiny')
        first = self.cost()
        self.drop_box()
        boxed = self.cost()
        self.assertGreater(boxed, first + 0.1)
        self.drag((1, 0, 4), (1.5, 0, 2), (2, 0, 1))
        moved = self.cost()
        self.assertNotAlmostEqual(moved, boxed, 1)

        self.page.press(Keys.F3)
        self.page.press(Keys.LEFT, holding=Keys.SHIFT)
        self.page.press(Keys.RIGHT)
        self.assertRegex(self.page.text(), r'step 1 of')

        self.save_as('höhle 地図')
        saved = self.page.downloaded('höhle 地図.sightline.json')
        self.assertEqual(len(json.loads(saved.read_text())['obstacles']), 2)
        self.assertAlmostEqual(native_cost(saved), moved, delta=0.006)

        self.page.click_on('File', 'Save the timeline as a bug report...')
        self.page.press('report' + Keys.ENTER)
        zipfile.ZipFile(self.page.downloaded('report.zip')).extractall(self.scratch)
        replayed = native('replay', self.scratch / 'report.recorded.sightline.json', self.scratch / 'report.jsonl')
        self.assertAlmostEqual(replayed['cost'], moved, delta=0.006)

    def test_finishes_a_quiz_and_keeps_the_score(self):
        self.open('#lesson=a-star&page=3')
        self.page.click_on('answer: ')
        self.page.press('8')
        self.page.click_on('Check')
        self.assertIn('1 of 1 answered, 1 right', self.page.text())
        self.page.reload()
        self.assertIn('1 of 1 answered, 1 right', self.page.text())
        self.page.click_on('Next')
        self.assertEqual(self.page.driver.current_url, self.site.address + '#lesson=a-star&page=4')

        self.page.click_on('Lessons', 'Save my answers')
        self.page.press('mine' + Keys.ENTER)
        self.assertIn('"sightline-answers"', self.page.downloaded('mine.answers.json').read_text())

    def test_unsaved_work_survives_a_reload_and_stays_in_its_tab(self):
        self.open('#sample=tiny')
        self.drop_box()
        boxed = self.cost()
        first_tab = self.page.driver.current_window_handle
        self.page.driver.switch_to.new_window('tab')
        self.page.prepare_tab()
        self.open()
        self.assertNotIn('had changes', self.page.text())
        self.page.driver.close()
        self.page.driver.switch_to.window(first_tab)

        self.page.reload()
        self.assertIn('had changes', self.page.text())
        self.page.press(Keys.ENTER)
        self.assertEqual(self.cost(), boxed)
        self.save_as('kept')
        self.page.reload()
        self.assertNotIn('had changes', self.page.text())

    def test_opens_files_that_are_dropped_or_picked(self):
        self.open()
        self.page.drop(ROOT / 'assets/tiles/meadow.png', ROOT / 'assets/tiles/meadow.tmx')
        self.assertRegex(self.page.driver.title, '^meadow')

        lesson = ROOT / 'assets/lessons/04-a-star.jsonl'
        self.page.drop(lesson)
        self.assertIn('Pick or drop a map together with the files that it names', self.page.text())
        self.page.tell('Page.setInterceptFileChooserDialog', enabled=True)
        self.page.press('o', holding=Keys.CONTROL)
        wait_for(lambda: self.page.events('Page.fileChooserOpened'), 'the picker')
        self.page.driver.find_element('id', 'picker').send_keys(f'{lesson}\n{lesson.parent}/wall.sightline.json')
        wait_for(lambda: 'Adding G and H' in self.page.text(), 'the lesson')

        self.page.drop(ROOT / 'maps')
        self.page.click_on('tiny.sightline.json', 'Open')
        self.assertRegex(self.page.driver.title, '^tiny')

    def test_a_map_made_from_a_sample_comes_with_its_files_and_opens_again(self):
        self.open('#sample=meadow')
        self.save_as('mine')
        saved = self.page.downloaded('mine.zip')
        zipfile.ZipFile(saved).extractall(self.scratch)
        self.assertGreater(native_cost(self.scratch / 'mine.sightline.json'), 20)
        self.open('#sample=tiny')
        self.page.drop(saved)
        self.assertRegex(self.page.driver.title, '^mine')

        cut = self.scratch / 'cut.zip'
        cut.write_bytes(saved.read_bytes()[:-40])
        self.page.drop(cut)
        self.assertIn('cut.zip: this is not a zip file, or it is cut short', self.page.text())

    def test_zips_open_as_each_system_packs_them(self):
        mesh = 'v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4\n'
        level = json.dumps({'format': 'sightline', 'version': 1, 'surface': {'mesh': 'meshes/Straße.obj'}})
        for system, slash, method, extras in (
                ('macos', '/', zipfile.ZIP_DEFLATED, ('level/', '__MACOSX/level/._macos.sightline.json', '.DS_Store')),
                ('powershell', '\\', zipfile.ZIP_DEFLATED, ('level\\meshes\\',)),
                ('stored', '/', zipfile.ZIP_STORED, ())):
            with self.subTest(system):
                self.open('#sample=tiny')
                with zipfile.ZipFile(self.scratch / f'{system}.zip', 'w', method) as archive:
                    for name in extras:
                        archive.writestr(name, '')
                    archive.writestr(f'level{slash}{system}.sightline.json', level)
                    archive.writestr(f'level{slash}meshes{slash}Straße.obj', mesh)
                self.page.drop(self.scratch / f'{system}.zip')
                self.assertRegex(self.page.driver.title, f'^{system}')

    def test_a_lesson_on_three_maps_downloads_once_with_all_that_it_needs(self):
        (self.scratch / 'own.map').write_text('type octile\nheight 2\nwidth 4\nmap\n....\n....\n')
        self.open('#sample=meadow')
        self.page.press(Keys.F7)
        self.page.press('mixed' + Keys.ENTER)
        for opened in (self.scratch / 'own.map', ROOT / 'maps/tiny.sightline.json', None):
            self.page.click_on('text: ')
            self.page.press('Look.')
            self.page.click_on('Add the page')
            if opened:
                self.page.drop(opened)
                self.page.press(Keys.F7)
        self.assertFalse(self.page.downloads.exists())
        self.page.click_on('Finish')
        zipfile.ZipFile(self.page.downloaded('mixed.zip')).extractall(self.scratch / 'handed out')
        self.assertEqual(native('check', self.scratch / 'handed out/mixed.jsonl')['page'], 3)

    def test_a_students_homework_on_a_sample_opens_by_itself(self):
        self.open('#sample=meadow')
        self.page.click_on('Lessons', 'Make homework')
        self.page.click_on('students: ')
        self.page.press('Ann')
        self.page.click_on('Make...')
        self.page.press('week' + Keys.ENTER)
        zipfile.ZipFile(self.page.downloaded('week-homework.zip')).extractall(self.scratch / 'all')
        folder = (self.scratch / 'all/students/ann').rename(self.scratch / 'ann')
        self.assertIn('page', native('check', folder / 'ann.jsonl'))

    def test_exports_a_picture(self):
        self.open('#sample=tiny')
        self.page.press('e', holding=Keys.CONTROL)
        self.page.press(Keys.ENTER)
        self.page.press('picture' + Keys.ENTER)
        self.assertGreater(self.page.downloaded('picture.png').stat().st_size, 10000)

    def test_says_what_is_wrong_with_a_link(self):
        self.open('?sample=castle')
        self.assertIn('there is no sample "castle"; there are outpost, tiny', self.page.text())
        self.open('#lesson=4&page=9')
        self.assertIn('it has only 4 pages', self.page.text())

    def test_fits_the_window_and_rests_and_sends_nothing(self):
        self.open()
        self.page.resize(900, 600, 1.5)
        wait_for(lambda: self.page.run('return [editor.width, editor.height]') == [1350, 900], 'the new size')
        self.page.click_on('File')
        self.assertIn('Open a sample', self.page.text())

        frames = self.page.run('return frameCount.asked')
        time.sleep(2)
        self.assertEqual(self.page.run('return [frameCount.asked, document.getAnimations().length]'), [frames, 0])

        self.assertEqual({method for method, _ in self.site.requests}, {'GET'})
        self.assertEqual([each for each in self.page.addresses_asked() if not each.startswith(self.site.address)], [])
        sizes = (len(gzip.compress(path.read_bytes())) for path in SITE.rglob('*') if path.is_file())
        self.assertLess(sum(sizes), 5e6)


class Loading(BrowserTest):
    def test_shows_progress(self):
        self.page.tell('Network.enable')
        self.page.tell('Network.emulateNetworkConditions', offline=False, latency=0, downloadThroughput=3e5,
                       uploadThroughput=3e5)
        self.page.driver.get(self.site.address)
        wait_for(lambda: 0 < self.page.run('return progress.hidden ? 0 : progress.position') < 1, 'progress')


class WithoutWebGl2(BrowserTest):
    flags = ('--disable-webgl2',)

    def test_says_so(self):
        self.page.driver.get(self.site.address)
        wait_for(lambda: 'needs WebGL 2' in self.page.run('return document.body.innerText'), 'the message')
        self.assertFalse(any(path.endswith('.wasm') for _, path in self.site.requests))


if __name__ == '__main__':
    unittest.main()
