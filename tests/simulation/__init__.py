"""Drives the real worker, pump and rules through faults, on models of Postgres and Redis.

Everything follows from a seed and runs on a clock of its own, so a failure repeats exactly:

    python -m tests.simulation FIRST_SEED COUNT
"""
