/* What each reader says of the start of an input. */
#pragma once

/* Whether the first bytes of an input are those of some format. */
typedef enum { NOT_RECOGNISED, RECOGNISED_SO_FAR, RECOGNISED } Recognition;
