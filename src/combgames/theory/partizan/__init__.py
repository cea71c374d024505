"""Partizan game theory: canonical forms, their arithmetic, and temperature."""
