"""Writes the man page from the program's own help, so that the two cannot differ. Usage: manual_page.py PROGRAM OUT"""
import gzip
import pathlib
import re
import subprocess
import sys

# CLI11 starts each description in this column, or else on the next line.
COLUMN = 30

ENDING = r'''.SH ENVIRONMENT
.TP
.B SIGHTLINE_TOKEN
The token for \fBattach\fR, if \fB\-\-token\fR is not given.
.SH FILES
.TP
.I ~/.config/sightline/settings.json
The editor's settings. XDG_CONFIG_HOME moves them.
.TP
.I ~/.local/state/sightline
Recovery copies of unsaved work, and answers to quizzes. XDG_STATE_HOME moves them.
.TP
.I /usr/share/sightline
Sample maps and the lessons, to copy and change.
.SH SEE ALSO
The manual begins at \fI/usr/share/doc/sightline/README.md\fR.
'''


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, encoding='utf-8').stdout


def escaped(text: str) -> str:
    return r'\&' + text.replace('\\', r'\e').replace('-', r'\-')


def entries_in(help_text: str, heading: str) -> list[tuple[str, str]]:
    """The names and descriptions that are listed under the heading."""
    section = re.search(rf'^{heading}:\n((?: .*\n)+)', help_text, re.MULTILINE)
    entries: list[tuple[str, str]] = []
    for entry in re.split(r'\n(?=  \S)', section[1].rstrip()) if section else []:
        name, _, words = entry.partition('\n') if '\n' in entry else (entry[:COLUMN], '', entry[COLUMN:])
        entries.append((name.strip(), ' '.join(words.split())))
    return entries


def listed(entries: list[tuple[str, str]]) -> str:
    return ''.join(f'.TP\n\\fB{escaped(name)}\\fR\n{escaped(words)}\n' for name, words in entries)


def manual_page(program: str) -> str:
    overview = output_of(program, '--help')
    shared = entries_in(overview, 'Options')
    page = (f'.TH SIGHTLINE 1 "" "{output_of(program, "--version").strip()}"\n.ad l\n.nh\n'
            '.SH NAME\nsightline \\- editor and debugger for game pathfinding\n'
            '.SH SYNOPSIS\n.B sightline\n[OPTIONS] [MAP]\n.br\n.B sightline\nCOMMAND [OPTIONS] ...\n'
            '.SH DESCRIPTION\nWith no command, Sightline opens its editor on a map, a recording or a lesson, or else '
            'on a sample. The commands need no display.\n'
            '.SH OPTIONS\nEvery command that reads a map also takes those of these that say how to read it.\n'
            f'{listed(shared)}.SH COMMANDS\n')
    for name, purpose in entries_in(overview, 'Subcommands'):
        details = output_of(program, name, '--help')
        usage = next(line for line in details.splitlines() if line.startswith('Usage: ')).removeprefix('Usage: ')
        own = [entry for entry in entries_in(details, 'Options') if entry not in shared]
        page += f'.SS {escaped(usage)}\n{escaped(purpose)}.\n{listed(entries_in(details, "Positionals") + own)}'
    return page + f'.SH EXIT STATUS\n{escaped(overview.split("Exit status: ")[1])}{ENDING}'


if __name__ == '__main__':
    pathlib.Path(sys.argv[2]).write_bytes(gzip.compress(manual_page(sys.argv[1]).encode(), mtime=0))
