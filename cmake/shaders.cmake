find_program(GLSLC glslc REQUIRED)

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
      COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/src
              -MD -MF ${out}/${name}.d -o ${out}/${name}.inc ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
      DEPENDS ${shader}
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
