/* A plan in; files and messages out. */
#pragma once

#include "run/messages.h"
#include "run/plan.h"

void run_plan(const Plan *plan, const Observer *observer);
