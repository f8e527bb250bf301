/* Names the code that made a pile and the code that holds it, from the rows of its tree. A name
 * that is only a neighbour's, or that the compiler made up, is never given. */
#pragma once

#include "analysis/diagnosis/causes.h"
#include "analysis/diagnosis/sightings.h"

/* The finding for one pile. Its strings belong to the sightings. */
Finding blame_pile(const Sightings *sightings, const WeightedTree *tree, Pile pile);

/* The top-level binding whose code the row is, or that made its data; its name may be NULL. */
Binding binding_of_row(const Sightings *sightings, const Holder *row);
