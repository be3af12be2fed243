// Takes: nothing. Gives: nothing but the depth that the rasteriser has already found.

void main() {}
