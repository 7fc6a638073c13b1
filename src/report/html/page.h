/* The document: the viewer, its data, and the findings in plain words for a browser that runs no scripts. */
#pragma once
#include "report/html/contents.h"

#define PAGE_OPENING \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"satcheck\">\n"

/* The contents are settled. */
void page_write(Contents *contents, const Tally *tally, Buffer *out);
