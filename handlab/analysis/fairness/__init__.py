"""Tests of whether the deal is random."""
