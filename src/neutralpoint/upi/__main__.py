"""`python -m neutralpoint.upi`, which launchers run because it starts sooner than the command line does."""

from neutralpoint.upi.server import main

if __name__ == "__main__":
    main()
