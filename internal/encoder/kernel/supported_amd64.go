package kernel

import "golang.org/x/sys/cpu"

// supported lists the sets that this processor runs, fastest first.
func supported() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return []*Set{portable}
	}
	avx2 := Set{
		Name:     "avx2",
		Dot:      dotAVX2,
		GELU:     geluAVX2,
		AddNorm:  addNormAVX2,
		Attend:   attendAVX2,
		quantize: quantizeAVX2,
		tile:     tileAVX2, tileRows: 6, tileColumns: 16,
	}
	if !cpu.X86.HasAVX512VNNI || !cpu.X86.HasAVX512BW {
		return []*Set{&avx2, portable}
	}
	// Nearly all of the time goes to tiles, so only they are worth a wider version.
	vnni := avx2
	vnni.Name, vnni.tile, vnni.tileRows, vnni.tileColumns = "vnni", tileVNNI, 14, 32
	return []*Set{&vnni, &avx2, portable}
}
