"""What every command shares: its common options, its output, and failing with a message."""

import json
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any, Literal

import click
from marshmallow import Schema, ValidationError
from platformdirs import user_data_path
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from gridwright import GridwrightError, Registry
from gridwright.engine import FOLDER_VARIABLE
from gridwright.journal.journal import Journal
from gridwright.playtest.bench.bench import Bench

from ..field_names import in_plain_words
from .paths import TypedPath
from .streams import data_stream, stdin_kept_for_answers, stdout_kept_for_data, taking_an_answer
from .terminal_text import WithJoiners
from .terminal_text import plain as plain
from .terminal_text import printable as printable

Command = Callable[..., None]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead.")

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_RULE_SET_ARGUMENTS = ("spec", "specs", "rules", "same_as")


def days_options(command: Command) -> Command:
    since = click.option("--since", metavar="YYYY-MM-DD", help="Only games from this day on.")
    until = click.option("--until", metavar="YYYY-MM-DD", help="Only games up to this day.")
    return since(until(command))


def treat_stop_signals_as_ctrl_c(ctx: click.Context) -> None:
    """Until the command ends, being told to stop or losing the terminal closes its workers and files in good order."""
    if threading.current_thread() is threading.main_thread():
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # As it is under nohup.
                ctx.call_on_close(partial(signal.signal, number, signal.signal(number, signal.default_int_handler)))


@contextmanager
def errors_as_messages() -> Iterator[None]:
    """Turn the errors that a user can mend into a message and a failing exit status, with no traceback."""
    try:
        yield
    except GridwrightError as error:
        raise click.ClickException(printable(str(error))) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(printable(f"{error.filename or 'The output'}: {error.strerror}")) from error
    except ValidationError as error:
        raise click.ClickException(printable(in_plain_words(error.messages))) from error


def with_plugins(command: Command) -> Command:
    """Hand a command the installed `plugins`."""

    @click.option(
        "--plugins-dir",
        type=TypedPath(),
        envvar=FOLDER_VARIABLE,
        show_envvar=True,
        help="A folder of single-file plugins to load too.",
    )
    @wraps(command)
    def wrapper(plugins_dir: Path | None, **arguments: Any) -> None:
        with stdout_kept_for_data(), stdin_kept_for_answers():
            command(plugins=Registry.installed(plugins_dir), **arguments)

    return wrapper


def with_bench(command: Command, missing: Literal["start", "mention", "refuse"] = "start") -> Command:
    """Hand a command the `bench`, opened on the journal that `--db` names. `missing` is for when there is none."""

    @click.option(
        "--db",
        type=TypedPath(dir_okay=False),
        envvar="GRIDWRIGHT_DB",
        show_envvar=True,
        help="The journal's file. By default it is in your data folder.",
    )
    @with_plugins
    @wraps(command)
    def wrapper(db: Path | None, plugins: Registry, **arguments: Any) -> None:
        path = (db or user_data_path("gridwright") / "journal.db").resolve()
        is_new = not path.exists()
        if is_new and missing == "refuse":
            raise click.ClickException(f"there is no journal at {path}")
        journal = Journal(path)
        if is_new and missing == "mention":
            tell(f"There was no journal at {path}, so an empty one has been started.")
        with closing(Bench(journal, plugins)) as bench:
            _tell_other_meanings(bench, arguments)
            command(bench=bench, **arguments)

    return wrapper


def _tell_other_meanings(bench: Bench, arguments: dict[str, Any]) -> None:
    for value in filter(None, map(arguments.get, _RULE_SET_ARGUMENTS)):
        for reference in [value] if isinstance(value, str) else value:
            if remark := bench.other_meaning(reference):
                tell(remark)


with_bench_to_read = partial(with_bench, missing="mention")
with_existing_bench = partial(with_bench, missing="refuse")


def given(schema: Schema, **values: Any) -> dict[str, Any]:
    """The options that were given, checked exactly as a REST request would be."""
    loaded: dict[str, Any] = schema.load({name: value for name, value in values.items() if value is not None})
    return loaded


def table(*headings: str) -> Table:
    made = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        made.add_column(plain(heading), overflow="fold")
    return made


def show(*things: Text | Table | str) -> None:
    console = Console(file=data_stream(), highlight=False)
    for thing in things:
        console.print(
            WithJoiners(plain(thing) if isinstance(thing, str) else thing),
            soft_wrap=not console.is_terminal and not isinstance(thing, Table),
        )


def terminal_width() -> int:
    return Console(file=data_stream()).width


def show_json(schema: Schema, value: object) -> None:
    show_verbatim(json.dumps(schema.dump(value), indent=2))


def show_verbatim(text: str) -> None:
    """For what is pasted or parsed, which must never be wrapped."""
    click.echo(text, data_stream())


def tell(message: str) -> None:
    """Messages go to standard error, so that they never mix with data."""
    click.echo(printable(message), err=True)


def prompt(question: str, default: object, **settings: Any) -> Any:
    with taking_an_answer():
        return click.prompt(printable(question), default, err=True, **settings)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, float], None]]:
    """Gives a function to call with how much is done, and out of how much. Only a terminal shows the bar."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, planned: bar.update(task, completed=done, total=planned)
