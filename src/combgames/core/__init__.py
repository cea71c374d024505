"""What every game and algorithm shares: states, records, strategies and errors."""
