package linalg

import "tosa-opt/internal/ir"

// The named operations that TOSA lowers to. See contraction for the notation.
var (
	Fill = elementwise("fill", 1, convert)

	Matmul               = remappable("matmul", "mnk", "mk,kn,mn")
	BatchMatmul          = remappable("batch_matmul", "bmnk", "bmk,bkn,bmn")
	QuantizedBatchMatmul = contraction("quantized_batch_matmul", "bmnk", "bmk,bkn,,,bmn", multiplyAdd)

	Conv2DNhwcFhwc    = windowed("conv_2d_nhwc_fhwc", "nhwfHWc", "nhwc,fHWc,nhwf", multiplyAdd)
	Conv2DNhwcFhwcQ   = windowed("conv_2d_nhwc_fhwc_q", "nhwfHWc", "nhwc,fHWc,,,nhwf", multiplyAdd)
	Conv2DNhwcHwcf    = windowed("conv_2d_nhwc_hwcf", "nhwfHWc", "nhwc,HWcf,nhwf", multiplyAdd)
	Conv2DNhwcHwcfQ   = windowed("conv_2d_nhwc_hwcf_q", "nhwfHWc", "nhwc,HWcf,,,nhwf", multiplyAdd)
	Conv3DNdhwcDhwcf  = windowed("conv_3d_ndhwc_dhwcf", "ndhwfDHWc", "ndhwc,DHWcf,ndhwf", multiplyAdd)
	Conv3DNdhwcDhwcfQ = windowed("conv_3d_ndhwc_dhwcf_q", "ndhwfDHWc", "ndhwc,DHWcf,,,ndhwf", multiplyAdd)

	DepthwiseConv2DNhwcHwcm  = windowed("depthwise_conv_2d_nhwc_hwcm", "nhwcmHW", "nhwc,HWcm,nhwcm", multiplyAdd)
	DepthwiseConv2DNhwcHwcmQ = windowed("depthwise_conv_2d_nhwc_hwcm_q", "nhwcmHW", "nhwc,HWcm,,,nhwcm", multiplyAdd)

	PoolingNhwcSum         = windowed("pooling_nhwc_sum", "nhwcHW", "nhwc,HW,nhwc", pool(add))
	PoolingNhwcMax         = windowed("pooling_nhwc_max", "nhwcHW", "nhwc,HW,nhwc", pool(maximum))
	PoolingNhwcMaxUnsigned = windowed("pooling_nhwc_max_unsigned", "nhwcHW", "nhwc,HW,nhwc", pool(maxUnsigned))

	Copy = elementwise("copy", 1, convert, castAttr)
)

// Their relatives.
var _ = []*ir.OpDef{
	remappable("batch_reduce_matmul", "bmnk", "bmk,bkn,mn"),
	contraction("quantized_matmul", "mnk", "mk,kn,,,mn", multiplyAdd),
	contraction("dot", "k", "k,k,", multiplyAdd),
	contraction("matvec", "mk", "mk,k,m", multiplyAdd),
	contraction("vecmat", "nk", "k,kn,n", multiplyAdd),
	contraction("batch_matvec", "bmk", "bmk,bk,bm", multiplyAdd),
	contraction("batch_vecmat", "bnk", "bk,bkn,bn", multiplyAdd),
	contraction("mmt4d", "mnkxyz", "mkxz,nkyz,mnxy", multiplyAdd),
	contraction("batch_mmt4d", "bmnkxyz", "bmkxz,bnkyz,bmnxy", multiplyAdd),
	contraction("conv_1d", "wW", "w,W,w", multiplyAdd),
	contraction("conv_2d", "hwHW", "hw,HW,hw", multiplyAdd),
	contraction("conv_3d", "dhwDHW", "dhw,DHW,dhw", multiplyAdd),

	windowed("conv_1d_nwc_wcf", "nwfWc", "nwc,Wcf,nwf", multiplyAdd),
	windowed("conv_1d_ncw_fcw", "nfwcW", "ncw,fcW,nfw", multiplyAdd),
	windowed("conv_2d_nchw_fchw", "nfhwcHW", "nchw,fcHW,nfhw", multiplyAdd),
	windowed("conv_2d_nchw_fchw_q", "nfhwcHW", "nchw,fcHW,,,nfhw", multiplyAdd),
	windowed("conv_2d_ngchw_fgchw", "ngfhwcHW", "ngchw,fgcHW,ngfhw", multiplyAdd),
	windowed("conv_2d_ngchw_gfchw", "ngfhwcHW", "ngchw,gfcHW,ngfhw", multiplyAdd),
	windowed("conv_2d_ngchw_gfchw_q", "ngfhwcHW", "ngchw,gfcHW,,,ngfhw", multiplyAdd),
	windowed("conv_2d_nhwgc_gfhwc", "nhwgfHWc", "nhwgc,gfHWc,nhwgf", multiplyAdd),
	windowed("conv_2d_nhwgc_gfhwc_q", "nhwgfHWc", "nhwgc,gfHWc,,,nhwgf", multiplyAdd),
	windowed("conv_3d_ncdhw_fcdhw", "nfdhwcDHW", "ncdhw,fcDHW,nfdhw", multiplyAdd),

	windowed("depthwise_conv_1d_nwc_wc", "nwcW", "nwc,Wc,nwc", multiplyAdd),
	windowed("depthwise_conv_1d_ncw_cw", "nwcW", "ncw,cW,ncw", multiplyAdd),
	windowed("depthwise_conv_1d_nwc_wcm", "nwcmW", "nwc,Wcm,nwcm", multiplyAdd),
	windowed("depthwise_conv_2d_nhwc_hwc", "nhwcHW", "nhwc,HWc,nhwc", multiplyAdd),
	windowed("depthwise_conv_2d_nhwc_hwc_q", "nhwcHW", "nhwc,HWc,,,nhwc", multiplyAdd),
	windowed("depthwise_conv_2d_nchw_chw", "nhwcHW", "nchw,cHW,nchw", multiplyAdd),
	windowed("depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc", "ndhwc,DHWc,ndhwc", multiplyAdd),
	windowed("depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc", "ncdhw,cDHW,ncdhw", multiplyAdd),
	windowed("depthwise_conv_3d_ndhwc_dhwcm", "ndhwmDHWc", "ndhwc,DHWcm,ndhwcm", multiplyAdd),

	windowed("pooling_nhwc_min", "nhwcHW", "nhwc,HW,nhwc", pool(minimum)),
	windowed("pooling_nhwc_min_unsigned", "nhwcHW", "nhwc,HW,nhwc", pool(minUnsigned)),
	windowed("pooling_nchw_sum", "nchwHW", "nchw,HW,nchw", pool(add)),
	windowed("pooling_nchw_max", "nchwHW", "nchw,HW,nchw", pool(maximum)),
	windowed("pooling_nwc_sum", "nwcW", "nwc,W,nwc", pool(add)),
	windowed("pooling_nwc_max", "nwcW", "nwc,W,nwc", pool(maximum)),
	windowed("pooling_nwc_max_unsigned", "nwcW", "nwc,W,nwc", pool(maxUnsigned)),
	windowed("pooling_nwc_min", "nwcW", "nwc,W,nwc", pool(minimum)),
	windowed("pooling_nwc_min_unsigned", "nwcW", "nwc,W,nwc", pool(minUnsigned)),
	windowed("pooling_ncw_sum", "ncwW", "ncw,W,ncw", pool(add)),
	windowed("pooling_ncw_max", "ncwW", "ncw,W,ncw", pool(maximum)),
	windowed("pooling_ndhwc_sum", "ndhwcDHW", "ndhwc,DHW,ndhwc", pool(add)),
	windowed("pooling_ndhwc_max", "ndhwcDHW", "ndhwc,DHW,ndhwc", pool(maximum)),
	windowed("pooling_ndhwc_min", "ndhwcDHW", "ndhwc,DHW,ndhwc", pool(minimum)),
}
