find_program(GLSLC glslc REQUIRED)

# material_layout.h, which C and GLSL both include, is written from the material table.
set(MATERIAL_LAYOUT_DIR ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${MATERIAL_LAYOUT_DIR})
add_executable(write_material_layout tools/write_material_layout.c src/assets/material_table.c)
target_include_directories(write_material_layout PRIVATE src include)
add_custom_command(
  OUTPUT ${MATERIAL_LAYOUT_DIR}/material_layout.h
  COMMAND write_material_layout layout.new
  COMMAND ${CMAKE_COMMAND} -E copy_if_different layout.new material_layout.h
  WORKING_DIRECTORY ${MATERIAL_LAYOUT_DIR}
  DEPENDS write_material_layout)
add_custom_target(material_layout DEPENDS ${MATERIAL_LAYOUT_DIR}/material_layout.h)

# embed_shaders(TARGET)
# Compiles every shader in and below the current folder into TARGET. "shaders.h" then declares
# razor/trace.comp as the GpuShader razor_trace_comp.
function(embed_shaders target)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.comp *.vert *.frag)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(declarations "")
  foreach(shader ${shaders})
    string(MAKE_C_IDENTIFIER ${shader} name)
    add_custom_command(
      OUTPUT ${out}/${name}.inc
      COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/src -I ${MATERIAL_LAYOUT_DIR}
              -MD -MF ${out}/${name}.d -o ${out}/${name}.inc ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
      DEPENDS ${shader} material_layout
      DEPFILE ${out}/${name}.d
      COMMENT "Compiling shader ${shader}")
    file(CONFIGURE OUTPUT ${out}/${name}.c CONTENT [[
#include "gpu/shader.h"
static const uint32_t code[] = {
#include "@name@.inc"
};
const GpuShader @name@ = {"@shader@", code, sizeof code};
]] @ONLY)
    set_source_files_properties(${out}/${name}.c PROPERTIES OBJECT_DEPENDS ${out}/${name}.inc)
    target_sources(${target} PRIVATE ${out}/${name}.c)
    string(APPEND declarations "extern const GpuShader ${name};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${out}/shaders.h CONTENT "#pragma once\n#include \"gpu/shader.h\"\n${declarations}")
  target_include_directories(${target} PRIVATE ${out})
endfunction()
