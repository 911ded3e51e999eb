// What belongs to a whole program. Only the front ends call this; the engine never does.
#pragma once

#include <cstdint>
#include <string>

namespace dejaboard {

/// The value of an environment variable. One that is not set is empty.
std::string environment(const char* name);

/// Makes a closed pipe and a file that is too large into errors instead of signals, and tunes the allocator
/// for imports.
void prepare_process();
/// Gives large buffers back to the system when they are freed. Otherwise each of the allocator's arenas keeps
/// the largest that it has seen, and a server's many threads use them all.
void return_freed_memory_promptly();

/// Lets the process open as many files and connections as the system allows it.
void raise_descriptor_limit();

enum class Stream : std::uint8_t { input, output, error };
bool is_terminal(Stream stream);
std::size_t terminal_columns();

/// Holds back SIGTERM and Ctrl-C for `wait_for_ending`. Call it before any thread starts.
void hold_endings();
/// Waits for SIGTERM or Ctrl-C. After that, a second Ctrl-C ends the process at once.
void wait_for_ending();

/// Tries to open the address in a browser, if the program runs in a terminal on a desktop.
void open_browser(std::string address);

}  // namespace dejaboard
