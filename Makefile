# Each target installs the Debian packages that it lacks. docs/architecture.md describes them.
BUILD = build
CONFIGURE = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all driver demo tests test reference bundle test-bundle deb bench clean
.NOTPARALLEL:

all:
	@setup/install build
	@$(CONFIGURE)
	@cmake --build $(BUILD)

driver: all
	@setup/driver $(BUILD)/gnomon

demo: driver
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/gnomon play examples/showcase
else
	$(BUILD)/gnomon render examples/showcase -o $(BUILD)/showcase.png
endif

tests:
	@setup/install build test
	@$(CONFIGURE) -DGNOMON_TESTS=ON
	@cmake --build $(BUILD)

test: tests driver
	@tests/run $(BUILD) '$(ONLY)'

reference: tests
	$(BUILD)/write_reference page >docs/lua.md
	$(BUILD)/write_reference stubs >editor/gnomon.lua

bundle: all
	@setup/install bundle
	@setup/bundle $(BUILD) $(BUILD)/bundle

test-bundle: tests
	@setup/install bundle
	@setup/bundle $(BUILD) $(BUILD)/bundle --tests

deb: all
	@setup/install deb
	@cd $(BUILD) && cpack

bench: tests driver $(BUILD)/peer/runtime.tar.xz
	@setup/install bench
	$(BUILD)/bench_meshes
	$(BUILD)/bench_host examples/showcase
	bench/compare.py --gnomon $(BUILD)/gnomon --peer $(BUILD)/peer $(BENCH)

$(BUILD)/peer/runtime.tar.xz: bench/peer/build bench/peer/headless.c bench/peer/aligned_mask.c
	@setup/install bench
	bench/peer/build $(BUILD)/peer

clean:
	rm -rf $(BUILD)
