// Where each side of each limb lies in a shirt or pants texture. The layout is that of the classic 585 by 559
// clothing template, so pictures made for it fit; any other size is stretched to it.
#pragma once

#include "base/common.h"

enum { CLOTHING_WIDTH = 585, CLOTHING_HEIGHT = 559, CLOTHING_TEXELS_PER_STUD = 64 };

// Left and right are the wearer's.
typedef enum Side { SIDE_FRONT, SIDE_BACK, SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_COUNT } Side;

// A shirt's limbs are the arms, and those of pants are the legs.
typedef enum Piece { PIECE_TORSO, PIECE_LEFT_LIMB, PIECE_RIGHT_LIMB, PIECE_COUNT } Piece;

// Texels from the top left.
typedef struct Panel {
    int x, y, width, height;
} Panel;

extern const Panel clothing_panels[PIECE_COUNT][SIDE_COUNT];
