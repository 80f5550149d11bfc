// RUN: tosa-opt --tosa-attach-target %s | FileCheck --check-prefix=DEFAULT %s
// RUN: tosa-opt --tosa-attach-target="level=none profiles=pro_fp,pro_int extensions=dynamic" --tosa-validate %s | FileCheck --check-prefix=CHOSEN %s
// RUN: not tosa-opt --tosa-attach-target="profiles=pro_float" %s 2>&1 | FileCheck --check-prefix=UNKNOWN %s
// RUN: not tosa-opt --tosa-validate %s 2>&1 | FileCheck --check-prefix=REFUSED %s
// RUN: tosa-opt --tosa-validate=assume-all-extensions %s
// RUN: not tosa-opt --tosa-attach-target --tosa-validate=assume-all-extensions %s 2>&1 | FileCheck --check-prefix=REFUSED %s

// DEFAULT: #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [], extensions = []>
// CHOSEN:  #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_fp, pro_int], extensions = [dynamic]>
// UNKNOWN: error: Unknown TOSA profile name passed in 'pro_float', supported profiles are: pro_int, pro_fp
// REFUSED: error: 'tosa.mul' op expected compile time resolvable constant
// REFUSED: note: 'shift' can vary only with the extension 'dynamic'
func.func @variable_shift(%a: tensor<3xi32>, %shift: tensor<1xi8>) {
  %0 = tosa.mul %a, %a, %shift : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  return
}
