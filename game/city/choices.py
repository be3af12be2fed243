"""What the command line offers of the city. It imports nothing."""

USUAL_SEED = 1
SMALLEST, USUAL_SIZE, LARGEST = 4, 8, 48  # sectors across
