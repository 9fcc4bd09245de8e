	.def	@feat.00;
	.scl	3;
	.type	0;
	.endef
	.globl	@feat.00
@feat.00 = 0
	.intel_syntax noprefix
	.file	"toy.ead4f21406015fd8-cgu.0"
	.def	_ZN3toy11weigh_twice17h2883578e6ceec57bE;
	.scl	2;
	.type	32;
	.endef
	.globl	__real@3f800000
	.section	.rdata,"dr",discard,__real@3f800000
	.p2align	2, 0x0
__real@3f800000:
	.long	0x3f800000
	.globl	__real@40000000
	.section	.rdata,"dr",discard,__real@40000000
	.p2align	2, 0x0
__real@40000000:
	.long	0x40000000
	.section	.text,"xr",one_only,_ZN3toy11weigh_twice17h2883578e6ceec57bE,unique,0
	.globl	_ZN3toy11weigh_twice17h2883578e6ceec57bE
	.p2align	4
_ZN3toy11weigh_twice17h2883578e6ceec57bE:
.seh_proc _ZN3toy11weigh_twice17h2883578e6ceec57bE
	push	rsi
	.seh_pushreg rsi
	push	rdi
	.seh_pushreg rdi
	push	rbx
	.seh_pushreg rbx
	sub	rsp, 48
	.seh_stackalloc 48
	movaps	xmmword ptr [rsp + 32], xmm6
	.seh_savexmm xmm6, 32
	.seh_endprologue
	mov	rsi, r8
	mov	rdi, rdx
	mov	rbx, rcx
	movss	xmm2, dword ptr [rip + __real@3f800000]
	mov	r9, r8
	call	_ZN3toy5weigh17h78e98965f21787ccE
	movaps	xmm6, xmm0
	movss	xmm2, dword ptr [rip + __real@40000000]
	mov	rcx, rbx
	mov	rdx, rdi
	mov	r9, rsi
	call	_ZN3toy5weigh17h78e98965f21787ccE
	addss	xmm0, xmm6
	movaps	xmm6, xmmword ptr [rsp + 32]
	.seh_startepilogue
	add	rsp, 48
	pop	rbx
	pop	rdi
	pop	rsi
	.seh_endepilogue
	ret
	.seh_endproc

	.def	_ZN3toy5blend17h9b67c2ccee728b6aE;
	.scl	2;
	.type	32;
	.endef
	.globl	__xmm@05050505050505050505050505050505
	.section	.rdata,"dr",discard,__xmm@05050505050505050505050505050505
	.p2align	4, 0x0
__xmm@05050505050505050505050505050505:
	.zero	16,5
	.globl	__xmm@00000000000000000000000005050505
	.section	.rdata,"dr",discard,__xmm@00000000000000000000000005050505
	.p2align	4, 0x0
__xmm@00000000000000000000000005050505:
	.byte	5
	.byte	5
	.byte	5
	.byte	5
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.zero	1
	.section	.text,"xr",one_only,_ZN3toy5blend17h9b67c2ccee728b6aE,unique,1
	.globl	_ZN3toy5blend17h9b67c2ccee728b6aE
	.p2align	4
_ZN3toy5blend17h9b67c2ccee728b6aE:
	cmp	rdx, r9
	cmovb	r9, rdx
	test	r9, r9
	je	.LBB1_14
	cmp	r9, 4
	jae	.LBB1_3
	xor	eax, eax
	jmp	.LBB1_12
.LBB1_3:
	cmp	r9, 32
	jae	.LBB1_5
	xor	eax, eax
	jmp	.LBB1_9
.LBB1_5:
	movabs	rax, 9223372036854775776
	and	rax, r9
	xor	edx, edx
	movdqa	xmm0, xmmword ptr [rip + __xmm@05050505050505050505050505050505]
	.p2align	4
.LBB1_6:
	movdqu	xmm1, xmmword ptr [r8 + rdx]
	movdqu	xmm2, xmmword ptr [r8 + rdx + 16]
	movdqu	xmm3, xmmword ptr [rcx + rdx]
	paddusb	xmm3, xmm1
	movdqu	xmm1, xmmword ptr [rcx + rdx + 16]
	paddusb	xmm1, xmm2
	pxor	xmm3, xmm0
	pxor	xmm1, xmm0
	movdqu	xmmword ptr [r8 + rdx], xmm3
	movdqu	xmmword ptr [r8 + rdx + 16], xmm1
	add	rdx, 32
	cmp	rax, rdx
	jne	.LBB1_6
	cmp	r9, rax
	je	.LBB1_14
	test	r9b, 28
	je	.LBB1_12
.LBB1_9:
	mov	rdx, rax
	movabs	rax, 9223372036854775804
	and	rax, r9
	movdqa	xmm0, xmmword ptr [rip + __xmm@00000000000000000000000005050505]
	.p2align	4
.LBB1_10:
	movd	xmm1, dword ptr [r8 + rdx]
	movd	xmm2, dword ptr [rcx + rdx]
	paddusb	xmm2, xmm1
	pxor	xmm2, xmm0
	movd	dword ptr [r8 + rdx], xmm2
	add	rdx, 4
	cmp	rax, rdx
	jne	.LBB1_10
	cmp	r9, rax
	je	.LBB1_14
.LBB1_12:
	mov	edx, 255
	.p2align	4
.LBB1_13:
	movzx	r10d, byte ptr [r8 + rax]
	add	r10b, byte ptr [rcx + rax]
	movzx	r10d, r10b
	cmovb	r10d, edx
	xor	r10b, 5
	mov	byte ptr [r8 + rax], r10b
	inc	rax
	cmp	r9, rax
	jne	.LBB1_13
.LBB1_14:
	ret

	.def	_ZN3toy5tenth17hd192ed42291d4476E;
	.scl	2;
	.type	32;
	.endef
	.section	.text,"xr",one_only,_ZN3toy5tenth17hd192ed42291d4476E,unique,2
	.globl	_ZN3toy5tenth17hd192ed42291d4476E
	.p2align	4
_ZN3toy5tenth17hd192ed42291d4476E:
.seh_proc _ZN3toy5tenth17hd192ed42291d4476E
	sub	rsp, 40
	.seh_stackalloc 40
	.seh_endprologue
	cmp	rdx, 10
	jb	.LBB2_2
	movss	xmm0, dword ptr [rcx + 36]
	.seh_startepilogue
	add	rsp, 40
	.seh_endepilogue
	ret
.LBB2_2:
	lea	r8, [rip + anon.b8ff642f9cd66b3d3b1bff59a6a078d9.1]
	mov	ecx, 9
	call	_RNvNtCs8icZUrvfcq9_4core9panicking18panic_bounds_check
	int3
	.seh_endproc

	.def	_ZN3toy5weigh17h78e98965f21787ccE;
	.scl	2;
	.type	32;
	.endef
	.globl	__real@80000000
	.section	.rdata,"dr",discard,__real@80000000
	.p2align	2, 0x0
__real@80000000:
	.long	0x80000000
	.section	.text,"xr",one_only,_ZN3toy5weigh17h78e98965f21787ccE,unique,3
	.globl	_ZN3toy5weigh17h78e98965f21787ccE
	.p2align	4
_ZN3toy5weigh17h78e98965f21787ccE:
.seh_proc _ZN3toy5weigh17h78e98965f21787ccE
	push	r14
	.seh_pushreg r14
	push	rsi
	.seh_pushreg rsi
	push	rdi
	.seh_pushreg rdi
	push	rbx
	.seh_pushreg rbx
	sub	rsp, 72
	.seh_stackalloc 72
	movaps	xmmword ptr [rsp + 48], xmm7
	.seh_savexmm xmm7, 48
	movaps	xmmword ptr [rsp + 32], xmm6
	.seh_savexmm xmm6, 32
	.seh_endprologue
	test	rdx, rdx
	je	.LBB3_1
	mov	rsi, r9
	movaps	xmm6, xmm2
	mov	rdi, rdx
	mov	rbx, rcx
	movss	xmm7, dword ptr [rip + __real@80000000]
	xor	r14d, r14d
	.p2align	4
.LBB3_3:
	movss	xmm0, dword ptr [rbx + 4*r14]
	call	rsi
	mulss	xmm0, xmm6
	addss	xmm7, xmm0
	inc	r14
	cmp	rdi, r14
	jne	.LBB3_3
	jmp	.LBB3_4
.LBB3_1:
	movss	xmm7, dword ptr [rip + __real@80000000]
.LBB3_4:
	movaps	xmm0, xmm7
	movaps	xmm6, xmmword ptr [rsp + 32]
	movaps	xmm7, xmmword ptr [rsp + 48]
	.seh_startepilogue
	add	rsp, 72
	pop	rbx
	pop	rdi
	pop	rsi
	pop	r14
	.seh_endepilogue
	ret
	.seh_endproc

	.section	.rdata,"dr",one_only,anon.b8ff642f9cd66b3d3b1bff59a6a078d9.0,unique,4
anon.b8ff642f9cd66b3d3b1bff59a6a078d9.0:
	.asciz	"toy.rs"

	.section	.rdata,"dr",one_only,anon.b8ff642f9cd66b3d3b1bff59a6a078d9.1,unique,5
	.p2align	3, 0x0
anon.b8ff642f9cd66b3d3b1bff59a6a078d9.1:
	.quad	anon.b8ff642f9cd66b3d3b1bff59a6a078d9.0
	.asciz	"\006\000\000\000\000\000\000\000 \000\000\000\005\000\000"

	.globl	_fltused
