/* Keeps the page, and the memory that it takes to gather, within the sizes that man/satcheck-html.7.md states. */
#pragma once
#include "report/html/contents.h"

/* Whether an entry of this rank could still be among the worst. */
bool budget_admits(const Contents *contents, Ranked rank);

/* These take over an entry, and a figure of the last scene. */
void budget_add_entry(Contents *contents, Entry *entry);
void budget_add_figure(Contents *contents, Figure *figure);

/* Call it between scenes. It drops what can no longer be shown, once there is enough of that. */
void budget_relieve(Contents *contents);

/* Leaves what the page has room for: entries with the worst first, and scenes in the order of their worst entries. */
void budget_settle(Contents *contents);
