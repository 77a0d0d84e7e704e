"""A running batch on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from neutralpoint.batch.solving import COMPILING, FlopProgress
from neutralpoint.cli.output import notify, say
from neutralpoint.cli.progress import LIVE_GAP_SECONDS, LONGEST_LOG_GAP_SECONDS, _fitted, _Reporter, time_text
from neutralpoint.solving.settings import Progress


def flop_progress_text(report: FlopProgress) -> str:
    """Where a batch stands, with what matters most first.

    >>> flop_progress_text(FlopProgress(1755, done=40, failed=1, seconds=95, seconds_left=4000))
    'solving: 40 of 1755 flops, about 1 h 6 min left, 1 failed, 1 min 35 s'
    """
    parts = [
        f"{report.done} of {report.total} flops",
        "" if report.seconds_left is None else f"about {time_text(report.seconds_left)} left",
        f"{report.failed} failed" if report.failed else "",
        time_text(report.seconds),
    ]
    return "solving: " + ", ".join(filter(None, parts))


class FlopReporter(_Reporter):
    """`said` holds the notices that it has printed."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[str] = set()
        self.latest = FlopProgress(0)

    def __call__(self, report: Progress | FlopProgress) -> None:
        if isinstance(report, Progress) or report.notice == COMPILING:
            super().__call__(Progress("compiling"))
            return
        self.latest = report
        if report.notice is not None:
            self.erase()
            notify(report.notice)
            self.said.add(report.notice)
        elif report.seconds >= self._due:
            gap = LIVE_GAP_SECONDS if self._live else min(report.seconds, LONGEST_LOG_GAP_SECONDS)
            self._due, text = report.seconds + gap, flop_progress_text(report)
            self._draw(_fitted(text)) if self._live else say(text)


@contextmanager
def showing_flop_progress(folder: str) -> Iterator[FlopReporter]:
    """A `progress` callback. If the batch is cut short, the user is told what is safe."""
    reporter = FlopReporter()
    try:
        yield reporter
    except BaseException:
        reporter.erase()
        if (latest := reporter.latest).done:
            notify(f"{latest.done:,} of {latest.total:,} flops are kept in {folder}; the same command does the rest")
        raise
    reporter.erase()
