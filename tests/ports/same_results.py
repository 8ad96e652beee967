"""Runs commands with the Linux build and with a port, and compares all that they print and write, byte for byte.

Usage: same_results.py [--also MAP...] -- PORT_COMMAND...
"""
import argparse
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

ROOT = pathlib.Path(__file__).resolve().parents[2]
OUTPOST = ROOT / 'maps/outpost.sightline.json'


def commands(more_maps):
    """Each is a folder to work in a copy of, and the arguments."""
    for lesson in sorted(ROOT.glob('assets/lessons/*.jsonl')):
        yield lesson.parent, ['key', lesson.name, '-o', 'key.md']
    for question in (['path', '--from', '4,0,20', '--to', '62,0,21', '--agent', 'tank'], ['gaps'], ['reach'],
                     ['traffic', '--trips', '40'], ['why', '--via', '36,0,12']):
        yield OUTPOST.parent, [question[0], OUTPOST.name, *question[1:], '--json']
    yield OUTPOST.parent, ['convert', OUTPOST.name, 'shrunk.obj', '--agent', 'tank']
    yield OUTPOST.parent, ['convert', OUTPOST.name, 'surface.glb']
    yield OUTPOST.parent, ['render', OUTPOST.name, '--graph', '-o', 'graph.svg']
    yield OUTPOST.parent, ['homework', 'tiny.sightline.json', '--count', '3', '-o', 'homework']
    reported = [path for path in sorted(ROOT.glob('tests/reported/*/*')) if path.suffix in ('.obj', '.gltf', '.tmx')]
    for path in reported + more_maps:
        flags = {'.tmx': ['--exact-shapes'], '.map': []}.get(path.suffix, ['--bake'])
        yield path.parent, ['convert', path.name, 'graph.json', *flags]
        if path.suffix != '.map':
            yield path.parent, ['convert', path.name, 'surface.obj', *flags]
        yield path.parent, ['traffic', path.name, '--trips', '20', '--radius', '0.3', '--json', *flags]


def outcome_of(program, folder, arguments):
    with tempfile.TemporaryDirectory() as scratch:
        copy = pathlib.Path(shutil.copytree(folder, f'{scratch}/copy'))
        done = subprocess.run([*program, *arguments], cwd=copy, capture_output=True)
        made = {str(path.relative_to(copy)): path.read_bytes() for path in copy.rglob('*')
                if path.is_file() and not (folder / path.relative_to(copy)).exists()}
    # Times differ, and so do the paths in messages.
    printed = re.sub(rb'"(micros|\w+_ms)": ?[-\d.e]+', b'', done.stdout) if '--json' in arguments else b''
    return {'status': done.returncode, 'output': printed, **made}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument('--also', nargs='*', default=[], type=pathlib.Path)
    parser.add_argument('port', nargs='+')
    options = parser.parse_args()
    count = refused = failures = 0
    for folder, arguments in commands([path.resolve() for path in options.also]):
        here = outcome_of([ROOT / 'build/bin/sightline'], folder, arguments)
        there = outcome_of(options.port, folder, arguments)
        count += 1
        refused += here['status'] == 2
        if here != there:
            failures += 1
            differing = [key for key in here | there if here.get(key) != there.get(key)]
            print(folder.name, *arguments, 'differs in:', *differing)
    print(f'{count - failures} of {count} commands gave the same results. Linux refused {refused} of them.')
    return 1 if failures or 2 * refused > count else 0


if __name__ == '__main__':
    sys.exit(main())
