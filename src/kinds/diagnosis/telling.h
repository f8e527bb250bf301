/* A diagnosis as paragraphs: each finding, then the peak, then what is not known. */
#pragma once

#include "kinds/diagnosis/inquiry.h"

void tell_diagnosis(const Diagnosis *diagnosis, const Inquiry *inquiry, Paragraphs *out);
