#!/usr/bin/env python3
from tagtrail.cli import main

if __name__ == "__main__":
    main()
