module {
  func.func @casts(%arg0: f32, %arg1: tensor<2x?xf32>, %arg2: tensor<*xi8>) {
    %0 = quant.qcast %arg0 : f32 to !quant.uniform<i8<-8:7>:f32, 5.000000e-01:-3>
    %1 = quant.dcast %0 {note} : !quant.uniform<i8<-8:7>:f32, 5.000000e-01:-3> to f32
    %2 = quant.scast %0 : !quant.uniform<i8<-8:7>:f32, 5.000000e-01:-3> to i8
    %3 = quant.qcast %arg1 : tensor<2x?xf32> to tensor<2x?x!quant.uniform<u8:f32:0, {2.000000e+00,4.000000e+00:7}>>
    %4 = quant.qcast %arg1 : tensor<2x?xf32> to tensor<2x?x!quant.uniform<u4:f32:{0:1, 1:8}, {{1.000000e+00, 0.99871999:3}, {2.000000e+00, 3.000000e+00}}>>
    %5 = quant.scast %arg2 : tensor<*xi8> to tensor<*x!quant.uniform<i8:f16:3, {2.000000e+00}>>
    %6 = quant.qcast %arg0 : f32 to !quant.any<u3<1:6>:f32>
    %7 = quant.scast %2 : i8 to !quant.any<i8>
    %8 = quant.qcast %arg0 : f32 to !quant.calibrated<f32<-1.000000e+00:2.500000e+00>>
    return
  }
}
