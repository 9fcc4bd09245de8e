	.ios_version_min 10, 0
	.section	__TEXT,__text,regular,pure_instructions
	.globl	__ZN3toy11weigh_twice17hae8f410878648484E
	.p2align	2
__ZN3toy11weigh_twice17hae8f410878648484E:
	.cfi_startproc
	stp	d9, d8, [sp, #-64]!
	.cfi_def_cfa_offset 64
	stp	x22, x21, [sp, #16]
	stp	x20, x19, [sp, #32]
	stp	x29, x30, [sp, #48]
	add	x29, sp, #48
	.cfi_def_cfa w29, 16
	.cfi_offset w30, -8
	.cfi_offset w29, -16
	.cfi_offset w19, -24
	.cfi_offset w20, -32
	.cfi_offset w21, -40
	.cfi_offset w22, -48
	.cfi_offset b8, -56
	.cfi_offset b9, -64
	mov	x19, x2
	mov	x20, x1
	mov	x21, x0
	fmov	s0, #1.00000000
	bl	__ZN3toy5weigh17h172d04be9597d40dE
	fmov	d8, d0
	fmov	s0, #2.00000000
	mov	x0, x21
	mov	x1, x20
	mov	x2, x19
	bl	__ZN3toy5weigh17h172d04be9597d40dE
	fadd	s0, s8, s0
	.cfi_def_cfa wsp, 64
	ldp	x29, x30, [sp, #48]
	ldp	x20, x19, [sp, #32]
	ldp	x22, x21, [sp, #16]
	ldp	d9, d8, [sp], #64
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	.cfi_restore w29
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore b8
	.cfi_restore b9
	ret
	.cfi_endproc

	.globl	__ZN3toy5blend17had1297914171c0c2E
	.p2align	2
__ZN3toy5blend17had1297914171c0c2E:
	.cfi_startproc
	cmp	x1, x3
	csel	x8, x1, x3, lo
	cbz	x8, LBB1_14
	cmp	x8, #8
	b.hs	LBB1_3
	mov	x9, #0
	b	LBB1_12
LBB1_3:
	cmp	x8, #32
	b.hs	LBB1_5
	mov	x9, #0
	b	LBB1_9
LBB1_5:
	and	x9, x8, #0x7fffffffffffffe0
	add	x10, x0, #16
	add	x11, x2, #16
	movi.16b	v0, #5
	mov	x12, x9
LBB1_6:
	ldp	q1, q2, [x11, #-16]
	ldp	q3, q4, [x10, #-16]
	uqadd.16b	v1, v1, v3
	uqadd.16b	v2, v2, v4
	eor.16b	v1, v1, v0
	eor.16b	v2, v2, v0
	stp	q1, q2, [x11, #-16]
	add	x10, x10, #32
	add	x11, x11, #32
	subs	x12, x12, #32
	b.ne	LBB1_6
	cmp	x8, x9
	b.eq	LBB1_14
	tst	x8, #0x18
	b.eq	LBB1_12
LBB1_9:
	mov	x12, x9
	and	x9, x8, #0x7ffffffffffffff8
	sub	x10, x12, x9
	add	x11, x0, x12
	add	x12, x2, x12
	movi.8b	v0, #5
LBB1_10:
	ldr	d1, [x11], #8
	ldr	d2, [x12]
	uqadd.8b	v1, v2, v1
	eor.8b	v1, v1, v0
	str	d1, [x12], #8
	adds	x10, x10, #8
	b.ne	LBB1_10
	cmp	x8, x9
	b.eq	LBB1_14
LBB1_12:
	sub	x8, x8, x9
	add	x10, x2, x9
	add	x9, x0, x9
	mov	w11, #255
	mov	w12, #5
LBB1_13:
	ldrb	w13, [x10]
	ldrb	w14, [x9], #1
	add	w13, w13, w14
	cmp	w13, #255
	csel	w13, w13, w11, lo
	eor	w13, w13, w12
	strb	w13, [x10], #1
	subs	x8, x8, #1
	b.ne	LBB1_13
LBB1_14:
	ret
	.cfi_endproc

	.globl	__ZN3toy5tenth17h98c0b793de287d12E
	.p2align	2
__ZN3toy5tenth17h98c0b793de287d12E:
	.cfi_startproc
	cmp	x1, #10
	b.lo	LBB2_2
	ldr	s0, [x0, #36]
	ret
LBB2_2:
	stp	x29, x30, [sp, #-16]!
	.cfi_def_cfa_offset 16
	mov	x29, sp
	.cfi_def_cfa w29, 16
	.cfi_offset w30, -8
	.cfi_offset w29, -16
Lloh0:
	adrp	x2, l_anon.73fa19638a117ee26789f1e1ada326dd.1@PAGE
Lloh1:
	add	x2, x2, l_anon.73fa19638a117ee26789f1e1ada326dd.1@PAGEOFF
	mov	w0, #9
	bl	__ZN4core9panicking18panic_bounds_check17h7242a538a429451cE
	.loh AdrpAdd	Lloh0, Lloh1
	.cfi_endproc

	.globl	__ZN3toy5weigh17h172d04be9597d40dE
	.p2align	2
__ZN3toy5weigh17h172d04be9597d40dE:
	.cfi_startproc
	stp	d9, d8, [sp, #-64]!
	.cfi_def_cfa_offset 64
	stp	x22, x21, [sp, #16]
	stp	x20, x19, [sp, #32]
	stp	x29, x30, [sp, #48]
	add	x29, sp, #48
	.cfi_def_cfa w29, 16
	.cfi_offset w30, -8
	.cfi_offset w29, -16
	.cfi_offset w19, -24
	.cfi_offset w20, -32
	.cfi_offset w21, -40
	.cfi_offset w22, -48
	.cfi_offset b8, -56
	.cfi_offset b9, -64
	cbz	x1, LBB3_3
	mov	x19, x2
	fmov	d9, d0
	mov	x20, x1
	mov	x21, x0
	movi.2s	v8, #128, lsl #24
LBB3_2:
	ldr	s0, [x21], #4
	blr	x19
	fmul	s0, s9, s0
	fadd	s8, s8, s0
	subs	x20, x20, #1
	b.ne	LBB3_2
	b	LBB3_4
LBB3_3:
	movi.2s	v8, #128, lsl #24
LBB3_4:
	fmov	d0, d8
	.cfi_def_cfa wsp, 64
	ldp	x29, x30, [sp, #48]
	ldp	x20, x19, [sp, #32]
	ldp	x22, x21, [sp, #16]
	ldp	d9, d8, [sp], #64
	.cfi_def_cfa_offset 0
	.cfi_restore w30
	.cfi_restore w29
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore b8
	.cfi_restore b9
	ret
	.cfi_endproc

	.section	__TEXT,__cstring,cstring_literals
l_anon.73fa19638a117ee26789f1e1ada326dd.0:
	.asciz	"toy.rs"

	.section	__DATA,__const
	.p2align	3, 0x0
l_anon.73fa19638a117ee26789f1e1ada326dd.1:
	.quad	l_anon.73fa19638a117ee26789f1e1ada326dd.0
	.asciz	"\006\000\000\000\000\000\000\000 \000\000\000\005\000\000"

.subsections_via_symbols
