cmake_minimum_required(VERSION 3.25)
project(find_games LANGUAGES CXX)

find_package(dejaboard CONFIG REQUIRED)
add_executable(find_games find_games.cpp)
target_link_libraries(find_games PRIVATE dejaboard::dejaboard)
