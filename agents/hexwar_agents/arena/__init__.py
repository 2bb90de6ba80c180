"""Judging agents and army lists: matches, tournaments, tuning, balance and the benchmark suites."""
