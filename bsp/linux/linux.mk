# The Linux targets. docs/linux.md describes them and their options.
LINUX := build/linux
LINUX_SOURCES := .tools/linux/sources
LINUX_INSTALL := boot/linux/install.sh
BITSTREAM :=
KERNEL :=
OPENSSL_ROOT := .tools/linux/openssl
XSA = $(BOARD_BUILD)/zyntru.xsa
# Vivado's description of a bitstream lies beside it, and knows its clock and its port.
LINUX_DESIGN = $(wildcard $(addsuffix .hwh,$(basename $(BITSTREAM))))

.PHONY: overlay linux-library linux-provider linux-module sd-image petalinux
.PHONY: linux-test-tools linux-test-programs

overlay: tools ## writes the device-tree node and overlay, into build/linux: BITSTREAM= MHZ= PORT=
	@$(PYTHON) boot/linux/device_tree.py $(LINUX) $(addprefix --design ,$(LINUX_DESIGN)) \
	  $(call option,MHZ,--mhz) $(call option,PORT,--port)

linux-library: tools ## cross-builds the library and programs for Linux, into build/linux/install
	@$(LINUX_INSTALL) compiler
	@cmake -S . -B $(LINUX)/library -G Ninja --log-level=WARNING -DZYNTRU_WERROR=OFF \
	  -DCMAKE_C_COMPILER_LAUNCHER=$(CURDIR)/scripts/keep_warnings.sh -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
	  --toolchain $(CURDIR)/bsp/linux/cortex-a9.cmake -DCMAKE_INSTALL_PREFIX=/usr \
	  -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER
	@DESTDIR=$(CURDIR)/$(LINUX)/install cmake --build $(LINUX)/library --target install

linux-provider: linux-library ## cross-builds the OpenSSL provider, into build/linux/install
	@$(LINUX_INSTALL) openssl
	@cmake -S sw/provider -B $(LINUX)/provider -G Ninja --log-level=WARNING \
	  --toolchain $(CURDIR)/bsp/linux/cortex-a9.cmake -DCMAKE_INSTALL_PREFIX=/usr \
	  -DZYNTRU_SYSROOT=$(abspath $(OPENSSL_ROOT)) -DCMAKE_INSTALL_LIBDIR=lib \
	  -DCMAKE_INSTALL_MESSAGE=NEVER
	@DESTDIR=$(CURDIR)/$(LINUX)/install cmake --build $(LINUX)/provider --target install

$(LINUX)/%.built: boot/linux/%.config boot/linux/build_component.sh | tools
	@$(LINUX_INSTALL) compiler image_tools sources
	@boot/linux/build_component.sh $* $(LINUX_SOURCES)/$* $(LINUX)/$*
	@touch $@

linux-module: $(if $(KERNEL),tools,$(LINUX)/kernel.built) ## builds the driver, for KERNEL= if given
	@$(LINUX_INSTALL) compiler
	@bsp/linux/build_module.sh $(or $(KERNEL),$(LINUX)/kernel) $(LINUX)/module$(if $(KERNEL),-custom)

sd-image: overlay linux-library linux-module $(LINUX)/u-boot.built $(LINUX)/busybox.built
sd-image: ## builds build/linux/sd.img with open tools, and with BITSTREAM= if given
	$(if $(KERNEL),$(error KERNEL= is for linux-module, and the image has a kernel of its own))
	@$(PYTHON) boot/linux/sd_image.py $(LINUX) $(LINUX)/sd.img $(addprefix --bitstream ,$(BITSTREAM))

petalinux: tools ## builds a PetaLinux system around the bitstream: BOARD= XSA=
	@$(PYTHON) boot/linux/petalinux.py $(BOARD_BUILD)/petalinux "$(XSA)" --board "$(BOARD)"

linux-test-tools: sd-image linux-provider
	@$(LINUX_INSTALL) headers emulator renode

linux-test-programs: linux-test-tools test-programs
	@cmake --build build/host --target zyntru_renode
	@cmake -S tests/bsp/linux/guest -B $(LINUX)/guest -G Ninja --log-level=WARNING \
	  --toolchain $(CURDIR)/bsp/linux/cortex-a9.cmake
	@cmake --build $(LINUX)/guest

slow-tools: linux-test-tools
