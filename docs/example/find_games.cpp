// Adds a PGN file to a library, and lists the games that show a pattern, with either colour.
#include <dejaboard/dejaboard.hpp>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: find_games LIBRARY FILE PATTERN (Dejaboard " << dejaboard::version() << ")\n";
    return 2;
  }
  try {
    const dejaboard::Library library(argv[1]);
    std::cout << "Added " << library.import_files({argv[2]}).added << " games.\n";
    for (const dejaboard::Hit& hit : library.find(argv[3], {{"flip", true}, {"limit", 5}})) {
      const dejaboard::Game game = hit.game();
      std::cout << game.white << " - " << game.black << ", after " << hit.move << "\n";
    }
  } catch (const dejaboard::Error& error) {
    std::cerr << error.what() << "\n";
    return 2;
  }
}
