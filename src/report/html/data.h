/* The JSON that the viewer reads. viewer/model.js has its types. */
#pragma once
#include "report/html/contents.h"

/* The contents are settled. What is added has no `<`, so no text of a user's can end the element that holds it. */
void data_write(Contents *contents, const Tally *tally, Buffer *out);
