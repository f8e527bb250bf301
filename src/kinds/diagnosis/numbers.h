/* A diagnosis as JSON and as CSV. */
#pragma once

#include "kinds/diagnosis/inquiry.h"

void diagnosis_put_fields(const Diagnosis *diagnosis, const Inquiry *inquiry, const char *summary,
                          JsonWriter *json);
void diagnosis_put_rows(const Diagnosis *diagnosis, CsvWriter *csv);
