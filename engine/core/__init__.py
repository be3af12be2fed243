"""What every other package stands on: maths, kernels, random streams, errors and file locations."""
