#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adanet/events/event.h"

namespace adanet::events {

/// Seconds since 1970, as events and the names of their files tell the time.
double wall_time();

/// The record with which every event file begins.
std::string file_header();

/// Adds the event's record, stamped with the time.
void append_event(const Event& event, std::string& file);

/// The events of a file's complete records, less those of kinds that we do not write. Throws an InputError if the file
/// is damaged.
std::vector<Event> decode_events(std::string_view file);

}  // namespace adanet::events
