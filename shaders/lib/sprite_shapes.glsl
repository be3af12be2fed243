// The same numbers as `Shape` in engine/scene/sprites.py.
const int HALO = 0;
const int FLAME = 1;
const int SPECK = 2;
const int BLOT = 3;
