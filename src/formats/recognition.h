/* Whether the first bytes of an input are those of some format. */
#pragma once

typedef enum { NOT_RECOGNISED, RECOGNISED_SO_FAR, RECOGNISED } Recognition;
