"""`upi`: PioSOLVER's text protocol."""

from typing import Annotated

from typer import Option

from neutralpoint.cli.output import say

POSITION = 895


def command(
    launcher: Annotated[
        str | None,
        Option("--launcher", metavar="FILE", help="Write a program that a client can start in place of PioSOLVER."),
    ] = None,
) -> None:
    """Speak PioSOLVER's protocol, UPI, on standard input and output.

    Scripts and tools that drive PioSOLVER can then drive neutralpoint.
    """
    from neutralpoint.upi.launcher import write_launcher
    from neutralpoint.upi.server import main

    if launcher is None:
        main()
    else:
        write_launcher(launcher)
        say(f"saved to {launcher}")
