cmake_minimum_required(VERSION 3.16)
project(gnomon_examples C)

find_package(gnomon REQUIRED)
add_executable(picture picture.c)
target_link_libraries(picture gnomon::gnomon)

find_package(glfw3 QUIET)
if(glfw3_FOUND)
  add_executable(window window.c)
  target_link_libraries(window gnomon::gnomon glfw)
endif()
