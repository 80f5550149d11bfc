// RUN: tosa-opt --canonicalize %s | diff %S/patterns.expected -
// Each fold and pattern, beside the nearest case that it must leave alone.

func.func @undone(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %sum = arith.addi %x, %y : i8
  %gap = arith.subi %x, %y : i8
  %0 = arith.subi %sum, %y : i8
  %1 = arith.subi %sum, %x : i8
  %2 = arith.subi %sum, %z : i8
  %3 = arith.addi %gap, %y : i8
  %4 = arith.addi %y, %gap : i8
  %5 = arith.addi %gap, %x : i8
  %6 = arith.subi %gap, %x : i8
  %7 = arith.subi %gap, %y : i8
  %8 = arith.subi %z, %z : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @quotients(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %c1_i8 = arith.constant 1 : i8
  %c2_i8 = arith.constant 2 : i8
  %cm7_i8 = arith.constant -7 : i8
  %c7_i8 = arith.constant 7 : i8
  %cm128_i8 = arith.constant -128 : i8
  %cm1_i8 = arith.constant -1 : i8
  %signed = arith.muli %x, %y overflow<nsw> : i8
  %unsigned = arith.muli %x, %y overflow<nuw> : i8
  %0 = arith.divsi %signed, %y : i8
  %1 = arith.divsi %unsigned, %y : i8
  %2 = arith.divui %unsigned, %x : i8
  %3 = arith.divui %signed, %x : i8
  %4 = arith.remsi %x, %c1_i8 : i8
  %5 = arith.remui %x, %c2_i8 : i8
  %6 = arith.ceildivsi %x, %c1_i8 : i8
  %7 = arith.floordivsi %cm7_i8, %c2_i8 : i8
  %8 = arith.ceildivsi %cm7_i8, %c2_i8 : i8
  %9 = arith.ceildivui %c7_i8, %c2_i8 : i8
  %10 = arith.divsi %cm128_i8, %cm1_i8 : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @bits(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %cm1_i8 = arith.constant -1 : i8
  %not = arith.xori %x, %cm1_i8 : i8
  %both = arith.andi %x, %y : i8
  %either = arith.xori %x, %y : i8
  %0 = arith.andi %x, %not : i8
  %1 = arith.andi %not, %x : i8
  %2 = arith.ori %x, %not : i8
  %3 = arith.ori %not, %x : i8
  %4 = arith.ori %not, %y : i8
  %5 = arith.andi %x, %both : i8
  %6 = arith.andi %both, %y : i8
  %7 = arith.xori %either, %y : i8
  %8 = arith.xori %x, %either : i8
  %9 = arith.ori %y, %cm1_i8 : i8
  %10 = arith.xori %y, %y : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @extremes(%x: i8, %f: f32, %g: f32) -> (i8, i8, i8, i8, i8, f32, f32, f32, f32, f32, f32) {
  %c127_i8 = arith.constant 127 : i8
  %cm128_i8 = arith.constant -128 : i8
  %c126_i8 = arith.constant 126 : i8
  %cm1_i8 = arith.constant -1 : i8
  %inf = arith.constant 0x7F800000 : f32
  %minus_inf = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.maxsi %x, %c127_i8 : i8
  %1 = arith.maxsi %x, %cm128_i8 : i8
  %2 = arith.maxsi %x, %c126_i8 : i8
  %3 = arith.minui %x, %cm1_i8 : i8
  %4 = arith.minsi %x, %x : i8
  %5 = arith.maximumf %f, %minus_inf : f32
  %6 = arith.maximumf %f, %inf : f32
  %7 = arith.minimumf %f, %inf : f32
  %8 = arith.minimumf %f, %minus_inf : f32
  %9 = arith.maxnumf %f, %nan : f32
  %10 = arith.maximumf %f, %g : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : i8, i8, i8, i8, i8, f32, f32, f32, f32, f32, f32
}

func.func @floats(%f: f32, %g: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %cm0_f32 = arith.constant -0.0 : f32
  %c0_f32 = arith.constant 0.0 : f32
  %c2_f32 = arith.constant 2.0 : f32
  %minus_f = arith.negf %f : f32
  %minus_g = arith.negf %g : f32
  %0 = arith.addf %f, %cm0_f32 : f32
  %1 = arith.addf %f, %c0_f32 : f32
  %2 = arith.subf %f, %c0_f32 : f32
  %3 = arith.mulf %f, %c0_f32 fastmath<nnan,nsz> : f32
  %4 = arith.mulf %f, %c0_f32 fastmath<nnan> : f32
  %5 = arith.mulf %f, %c0_f32 fastmath<nsz> : f32
  %6 = arith.mulf %f, %c2_f32 fastmath<nnan,nsz> : f32
  %7 = arith.negf %minus_f : f32
  %8 = arith.mulf %minus_f, %minus_g fastmath<arcp> : f32
  %9 = arith.divf %minus_f, %minus_g : f32
  %10 = arith.mulf %minus_f, %g : f32
  %11 = arith.divf %f, %minus_g : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @gathered_constants(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %c3_i32 = arith.constant 3 : i32
  %cm1_i32 = arith.constant -1 : i32
  %c10_i32 = arith.constant 10 : i32
  %plus = arith.addi %x, %c3_i32 overflow<nsw, nuw> : i32
  %minus = arith.subi %x, %c3_i32 overflow<nsw> : i32
  %from = arith.subi %c3_i32, %x : i32
  %times = arith.muli %x, %c3_i32 overflow<nsw, nuw> : i32
  %negated = arith.muli %x, %cm1_i32 : i32
  %product = arith.muli %x, %y : i32
  %0 = arith.addi %plus, %c10_i32 overflow<nsw, nuw> : i32
  %1 = arith.addi %minus, %c10_i32 overflow<nsw, nuw> : i32
  %2 = arith.addi %from, %c10_i32 : i32
  %3 = arith.subi %plus, %c10_i32 : i32
  %4 = arith.subi %minus, %c10_i32 : i32
  %5 = arith.subi %from, %c10_i32 : i32
  %6 = arith.subi %c10_i32, %plus : i32
  %7 = arith.subi %c10_i32, %minus : i32
  %8 = arith.subi %c10_i32, %from : i32
  %9 = arith.muli %times, %c10_i32 overflow<nuw> : i32
  %10 = arith.muli %times, %y : i32
  %11 = arith.muli %product, %c10_i32 : i32
  %12 = arith.addi %y, %negated : i32
  %13 = arith.addi %negated, %y : i32
  %14 = arith.addi %y, %times : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @extended(%x: i8, %y: i8) -> (i8, i1, i8, i1, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %c2_i8 = arith.constant 2 : i8
  %0, %1 = arith.addui_extended %x, %c0_i8 : i8, i1
  %2, %3 = arith.addui_extended %x, %c1_i8 : i8, i1
  %4, %5 = arith.mului_extended %x, %c1_i8 : i8
  %6, %7 = arith.mului_extended %x, %c0_i8 : i8
  %8, %9 = arith.mulsi_extended %x, %c1_i8 : i8
  %10, %11 = arith.mulsi_extended %x, %c2_i8 : i8
  %12, %unused = arith.mulsi_extended %x, %y : i8
  %13, %unused_carry = arith.addui_extended %x, %y : i8, i1
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13 : i8, i1, i8, i1, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @extended_constants() -> (i8, i8, i8, i8, i8, i1, i8, i1) {
  %cm100_i8 = arith.constant -100 : i8
  %c7_i8 = arith.constant 7 : i8
  %c100_i8 = arith.constant 100 : i8
  %c99_i8 = arith.constant 99 : i8
  %0, %1 = arith.mulsi_extended %cm100_i8, %c7_i8 : i8
  %2, %3 = arith.mului_extended %cm100_i8, %c7_i8 : i8
  %4, %5 = arith.addui_extended %cm100_i8, %c100_i8 : i8, i1
  %6, %7 = arith.addui_extended %cm100_i8, %c99_i8 : i8, i1
  return %0, %1, %2, %3, %4, %5, %6, %7 : i8, i8, i8, i8, i8, i1, i8, i1
}

func.func @integer_casts(%x: i8, %y: i8, %z: i16, %w: i64) -> (i64, i64, i64, i8, i16, i16, i4, i8, i32, i32, i32, i32, i1, i1, i1, index, index, index) {
  %signed = arith.extsi %x : i8 to i32
  %unsigned = arith.extui %x : i8 to i32
  %signed_y = arith.extsi %y : i8 to i32
  %unsigned_y = arith.extui %y : i8 to i32
  %signed_z = arith.extsi %z : i16 to i32
  %cut = arith.trunci %w : i64 to i32
  %0 = arith.extsi %signed : i32 to i64
  %1 = arith.extsi %unsigned : i32 to i64
  %2 = arith.extui %signed : i32 to i64
  %3 = arith.trunci %signed : i32 to i8
  %4 = arith.trunci %signed : i32 to i16
  %5 = arith.trunci %unsigned : i32 to i16
  %6 = arith.trunci %unsigned : i32 to i4
  %7 = arith.trunci %cut : i32 to i8
  %8 = arith.andi %signed, %signed_y : i32
  %9 = arith.ori %unsigned, %unsigned_y : i32
  %10 = arith.xori %signed, %unsigned_y : i32
  %11 = arith.xori %signed, %signed_z : i32
  %12 = arith.cmpi eq, %signed, %signed_y : i32
  %13 = arith.cmpi ne, %unsigned, %unsigned_y : i32
  %14 = arith.cmpi slt, %unsigned, %unsigned_y : i32
  %15 = arith.index_cast %signed : i32 to index
  %16 = arith.index_castui %unsigned : i32 to index
  %17 = arith.index_castui %signed : i32 to index
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17 : i64, i64, i64, i8, i16, i16, i4, i8, i32, i32, i32, i32, i1, i1, i1, index, index, index
}

func.func @upper_halves(%x: i32, %n: i32, %w: i64) -> (i8, i8, i8, i64, i32, i32) {
  %c24_i32 = arith.constant 24 : i32
  %c25_i32 = arith.constant 25 : i32
  %by24 = arith.shrsi %x, %c24_i32 : i32
  %by25 = arith.shrsi %x, %c25_i32 : i32
  %by_n = arith.shrsi %x, %n : i32
  %index = arith.index_cast %w : i64 to index
  %float = arith.bitcast %x : i32 to f32
  %0 = arith.trunci %by24 : i32 to i8
  %1 = arith.trunci %by25 : i32 to i8
  %2 = arith.trunci %by_n : i32 to i8
  %3 = arith.index_cast %index : index to i64
  %4 = arith.index_cast %index : index to i32
  %5 = arith.bitcast %float : f32 to i32
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i64, i32, i32
}

func.func @float_casts(%h: f16, %f: f32, %x: i8, %n: i32) -> (f16, f32, f16, f32, f32, f32, f64, f16, f32, f16, f16) {
  %c0p5_f32 = arith.constant 0.5 : f32
  %c0p1_f32 = arith.constant 0.1 : f32
  %wide = arith.extf %h : f16 to f64
  %wider = arith.extf %f : f32 to f64
  %short = arith.truncf %f fastmath<contract> : f32 to f16
  %strict = arith.truncf %f : f32 to bf16
  %small = arith.sitofp %x : i8 to f32
  %large = arith.uitofp %n : i32 to f64
  %0 = arith.truncf %wide : f64 to f16
  %1 = arith.truncf %wide : f64 to f32
  %2 = arith.truncf %wider : f64 to f16
  %3 = arith.extf %short fastmath<contract> : f16 to f32
  %4 = arith.extf %short : f16 to f32
  %5 = arith.extf %strict fastmath<contract> : bf16 to f32
  %6 = arith.extf %short fastmath<contract> : f16 to f64
  %7 = arith.truncf %small : f32 to f16
  %8 = arith.truncf %large : f64 to f32
  %9 = arith.truncf %c0p5_f32 : f32 to f16
  %10 = arith.truncf %c0p1_f32 : f32 to f16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : f16, f32, f16, f32, f32, f32, f64, f16, f32, f16, f16
}

func.func @comparisons(%x: i8, %y: i8, %b: i1, %f: f32) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %true = arith.constant true
  %false = arith.constant false
  %c1_f32 = arith.constant 1.0 : f32
  %c2_f32 = arith.constant 2.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %wide = arith.extui %b : i1 to i8
  %wide_signed = arith.extsi %b : i1 to i8
  %less = arith.cmpi ult, %x, %y : i8
  %0 = arith.cmpi sle, %x, %x : i8
  %1 = arith.cmpi ugt, %x, %x : i8
  %2 = arith.cmpi ne, %wide, %c0_i8 : i8
  %3 = arith.cmpi ne, %wide_signed, %c0_i8 : i8
  %4 = arith.cmpi eq, %wide, %c0_i8 : i8
  %5 = arith.cmpi ne, %wide, %c1_i8 : i8
  %6 = arith.cmpi eq, %b, %true : i1
  %7 = arith.cmpi ne, %b, %false : i1
  %8 = arith.cmpi eq, %b, %false : i1
  %9 = arith.xori %less, %true : i1
  %10 = arith.xori %less, %b : i1
  %11 = arith.cmpf ult, %f, %nan : f32
  %12 = arith.cmpf olt, %nan, %f : f32
  %13 = arith.cmpf olt, %c1_f32, %c2_f32 : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @mirrored(%x: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c5_i8 = arith.constant 5 : i8
  %0 = arith.cmpi eq, %c5_i8, %x : i8
  %1 = arith.cmpi ne, %c5_i8, %x : i8
  %2 = arith.cmpi slt, %c5_i8, %x : i8
  %3 = arith.cmpi sle, %c5_i8, %x : i8
  %4 = arith.cmpi sgt, %c5_i8, %x : i8
  %5 = arith.cmpi sge, %c5_i8, %x : i8
  %6 = arith.cmpi ult, %c5_i8, %x : i8
  %7 = arith.cmpi ule, %c5_i8, %x : i8
  %8 = arith.cmpi ugt, %c5_i8, %x : i8
  %9 = arith.cmpi uge, %c5_i8, %x : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @converted_integers(%x: i8, %n: i32, %exact: i24) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %c127_f32 = arith.constant 127.0 : f32
  %c128_f32 = arith.constant 128.0 : f32
  %cm128_f32 = arith.constant -128.0 : f32
  %cm129_f32 = arith.constant -129.0 : f32
  %c255_f32 = arith.constant 255.0 : f32
  %c2p5_f32 = arith.constant 2.5 : f32
  %c2_f32 = arith.constant 2.0 : f32
  %c16777215_f32 = arith.constant 16777215.0 : f32
  %c16777216_f32 = arith.constant 16777216.0 : f32
  %c2147483648_f32 = arith.constant 2147483648.0 : f32
  %c4294967296_f32 = arith.constant 4294967296.0 : f32
  %inf = arith.constant 0x7F800000 : f32
  %half_inf = arith.constant 0x7C00 : f16
  %signed = arith.sitofp %x : i8 to f32
  %unsigned = arith.uitofp %x : i8 to f32
  %rounded = arith.sitofp %n : i32 to f32
  %overflowed = arith.sitofp %n : i32 to f16
  %whole = arith.uitofp %exact : i24 to f32
  %0 = arith.cmpf olt, %signed, %c127_f32 : f32
  %1 = arith.cmpf olt, %signed, %c128_f32 : f32
  %2 = arith.cmpf ogt, %signed, %cm128_f32 : f32
  %3 = arith.cmpf ogt, %signed, %cm129_f32 : f32
  %4 = arith.cmpf oge, %unsigned, %c255_f32 : f32
  %5 = arith.cmpf ole, %unsigned, %c2p5_f32 : f32
  %6 = arith.cmpf oeq, %signed, %c2p5_f32 : f32
  %7 = arith.cmpf une, %signed, %c2_f32 : f32
  %8 = arith.cmpf olt, %rounded, %c16777215_f32 : f32
  %9 = arith.cmpf olt, %rounded, %c16777216_f32 : f32
  %10 = arith.cmpf olt, %rounded, %c2147483648_f32 : f32
  %11 = arith.cmpf olt, %rounded, %c4294967296_f32 : f32
  %12 = arith.cmpf olt, %rounded, %inf : f32
  %13 = arith.cmpf olt, %overflowed, %half_inf : f16
  %14 = arith.cmpf olt, %whole, %c16777216_f32 : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @selects(%b: i1, %other: i1, %x: i8, %y: i8, %z: i8) -> (i8, i8, i8, i1, i1, i1, i1, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, f32) {
  %true = arith.constant true
  %false = arith.constant false
  %c1_i8 = arith.constant 1 : i8
  %c0_i8 = arith.constant 0 : i8
  %c2_i8 = arith.constant 2 : i8
  %c1_f32 = arith.constant 1.0 : f32
  %c0_f32 = arith.constant 0.0 : f32
  %not = arith.xori %b, %true : i1
  %inner = arith.select %b, %x, %y : i8
  %same = arith.cmpi eq, %x, %y : i8
  %differs = arith.cmpi ne, %x, %y : i8
  %less = arith.cmpi slt, %x, %y : i8
  %0 = arith.select %b, %x, %x : i8
  %1 = arith.select %true, %x, %y : i8
  %2 = arith.select %false, %x, %y : i8
  %3 = arith.select %b, %true, %false : i1
  %4 = arith.select %b, %false, %true : i1
  %5 = arith.select %b, %true, %other : i1
  %6 = arith.select %b, %false, %other : i1
  %7 = arith.select %b, %inner, %z : i8
  %8 = arith.select %b, %z, %inner : i8
  %9 = arith.select %other, %inner, %z : i8
  %10 = arith.select %not, %x, %z : i8
  %11 = arith.select %same, %x, %y : i8
  %12 = arith.select %differs, %x, %y : i8
  %13 = arith.select %less, %x, %y : i8
  %14 = arith.select %same, %x, %z : i8
  %15 = arith.select %other, %c1_i8, %c0_i8 : i8
  %16 = arith.select %other, %c0_i8, %c1_i8 : i8
  %17 = arith.select %other, %c0_i8, %c2_i8 : i8
  %18 = arith.select %other, %c1_i8, %c2_i8 : i8
  %19 = arith.select %other, %c2_i8, %c0_i8 : i8
  %20 = arith.select %other, %c1_f32, %c0_f32 : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20 : i8, i8, i8, i1, i1, i1, i1, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, f32
}
