#pragma once

#include "assets/store.h"

// Makes one rigid mesh of all the model's meshes, each as it is drawn at rest.
bool model_flatten(Store *store, const Model *model, Asset *mesh, Error *error);
