#include "cli/program.hpp"

int main(int argc, char** argv) { return dejaboard::run_program({argv + 1, argv + argc}); }
