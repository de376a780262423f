/* The intrinsics of SSE and SSE2 give what gcc's do. Other CPUs have nothing to check. */
#include <stdio.h>

#ifdef __x86_64__
#include <emmintrin.h>

static unsigned long long digest;
static void mix(__m128i value) { digest = (digest * 31 + value[0]) * 37 + value[1], digest ^= digest >> 29; }
#define I(value) mix(value)
#define F(value) mix(_mm_castps_si128(value))
#define D(value) mix(_mm_castpd_si128(value))
#define N(value) mix(_mm_cvtsi32_si128(value))

static int agrees(void) {
  volatile __m128 f1 = {1.5f, 2, 9.25f, 0.5f}, f2 = {-3, 2, 100, 0.25f};
  volatile __m128d d1 = {6.5, 2}, d2 = {7.75, 2};
  volatile __m128i i1 = {0x80ff7f0112345678, 0xfedc00017fff8000}, i2 = {0x0000000000000005, 0x0123ffff7fff9abc};
  F(_mm_add_ps(f1, f2)); F(_mm_add_ss(f1, f2)); F(_mm_sub_ps(f1, f2)); F(_mm_sub_ss(f1, f2)); F(_mm_mul_ps(f1, f2));
  F(_mm_mul_ss(f1, f2)); F(_mm_div_ps(f1, f2)); F(_mm_div_ss(f1, f2)); F(_mm_min_ps(f1, f2)); F(_mm_min_ss(f1, f2));
  F(_mm_max_ps(f1, f2)); F(_mm_max_ss(f1, f2)); F(_mm_and_ps(f1, f2)); F(_mm_andnot_ps(f1, f2)); F(_mm_or_ps(f1, f2));
  F(_mm_xor_ps(f1, f2)); F(_mm_unpacklo_ps(f1, f2)); F(_mm_unpackhi_ps(f1, f2)); F(_mm_cmpeq_ps(f1, f2));
  F(_mm_cmpeq_ss(f1, f2)); F(_mm_cmplt_ps(f1, f2)); F(_mm_cmplt_ss(f1, f2)); F(_mm_cmple_ps(f1, f2));
  F(_mm_cmple_ss(f1, f2)); F(_mm_cmpunord_ps(f1, f2)); F(_mm_cmpunord_ss(f1, f2)); F(_mm_cmpneq_ps(f1, f2));
  F(_mm_cmpneq_ss(f1, f2)); F(_mm_cmpnlt_ps(f1, f2)); F(_mm_cmpnlt_ss(f1, f2)); F(_mm_cmpnle_ps(f1, f2));
  F(_mm_cmpnle_ss(f1, f2)); F(_mm_cmpord_ps(f1, f2)); F(_mm_cmpord_ss(f1, f2)); F(_mm_cmpgt_ps(f1, f2));
  F(_mm_cmpge_ps(f1, f2)); F(_mm_cmpngt_ps(f1, f2)); F(_mm_cmpnge_ps(f1, f2)); F(_mm_sqrt_ps(f1));
  N(_mm_movemask_ps(f1)); F(_mm_move_ss(f1, f2)); F(_mm_shuffle_ps(f1, f2, 2)); N(_mm_cvtss_si32(f1));
  N(_mm_cvttss_si32(f1)); F(_mm_movehl_ps(f1, f2)); F(_mm_movelh_ps(f1, f2)); D(_mm_add_pd(d1, d2));
  D(_mm_add_sd(d1, d2)); D(_mm_sub_pd(d1, d2)); D(_mm_sub_sd(d1, d2)); D(_mm_mul_pd(d1, d2)); D(_mm_mul_sd(d1, d2));
  D(_mm_div_pd(d1, d2)); D(_mm_div_sd(d1, d2)); D(_mm_min_pd(d1, d2)); D(_mm_min_sd(d1, d2)); D(_mm_max_pd(d1, d2));
  D(_mm_max_sd(d1, d2)); D(_mm_and_pd(d1, d2)); D(_mm_andnot_pd(d1, d2)); D(_mm_or_pd(d1, d2)); D(_mm_xor_pd(d1, d2));
  D(_mm_unpacklo_pd(d1, d2)); D(_mm_unpackhi_pd(d1, d2)); D(_mm_cmpeq_pd(d1, d2)); D(_mm_cmpeq_sd(d1, d2));
  D(_mm_cmplt_pd(d1, d2)); D(_mm_cmplt_sd(d1, d2)); D(_mm_cmple_pd(d1, d2)); D(_mm_cmple_sd(d1, d2));
  D(_mm_cmpunord_pd(d1, d2)); D(_mm_cmpunord_sd(d1, d2)); D(_mm_cmpneq_pd(d1, d2)); D(_mm_cmpneq_sd(d1, d2));
  D(_mm_cmpnlt_pd(d1, d2)); D(_mm_cmpnlt_sd(d1, d2)); D(_mm_cmpnle_pd(d1, d2)); D(_mm_cmpnle_sd(d1, d2));
  D(_mm_cmpord_pd(d1, d2)); D(_mm_cmpord_sd(d1, d2)); D(_mm_cmpgt_pd(d1, d2)); D(_mm_cmpge_pd(d1, d2));
  D(_mm_cmpngt_pd(d1, d2)); D(_mm_cmpnge_pd(d1, d2)); D(_mm_sqrt_pd(d1)); N(_mm_movemask_pd(d1));
  D(_mm_move_sd(d1, d2)); D(_mm_shuffle_pd(d1, d2, 2)); N(_mm_cvtsd_si32(d1)); N(_mm_cvttsd_si32(d1));
  D(_mm_sqrt_sd(d1, d2)); F(_mm_cvtepi32_ps(i1)); D(_mm_cvtepi32_pd(i1)); I(_mm_cvtps_epi32(f1));
  I(_mm_cvttps_epi32(f1)); I(_mm_cvtpd_epi32(d1)); I(_mm_cvttpd_epi32(d1)); D(_mm_cvtps_pd(f1)); F(_mm_cvtpd_ps(d1));
  N(_mm_movemask_epi8(i1)); I(_mm_add_epi8(i1, i2)); I(_mm_add_epi16(i1, i2)); I(_mm_add_epi32(i1, i2));
  I(_mm_add_epi64(i1, i2)); I(_mm_adds_epi8(i1, i2)); I(_mm_adds_epi16(i1, i2)); I(_mm_adds_epu8(i1, i2));
  I(_mm_adds_epu16(i1, i2)); I(_mm_sub_epi8(i1, i2)); I(_mm_sub_epi16(i1, i2)); I(_mm_sub_epi32(i1, i2));
  I(_mm_sub_epi64(i1, i2)); I(_mm_subs_epi8(i1, i2)); I(_mm_subs_epi16(i1, i2)); I(_mm_subs_epu8(i1, i2));
  I(_mm_subs_epu16(i1, i2)); I(_mm_cmpeq_epi8(i1, i2)); I(_mm_cmpeq_epi16(i1, i2)); I(_mm_cmpeq_epi32(i1, i2));
  I(_mm_cmpgt_epi8(i1, i2)); I(_mm_cmpgt_epi16(i1, i2)); I(_mm_cmpgt_epi32(i1, i2)); I(_mm_unpacklo_epi8(i1, i2));
  I(_mm_unpacklo_epi16(i1, i2)); I(_mm_unpacklo_epi32(i1, i2)); I(_mm_unpacklo_epi64(i1, i2));
  I(_mm_unpackhi_epi8(i1, i2)); I(_mm_unpackhi_epi16(i1, i2)); I(_mm_unpackhi_epi32(i1, i2));
  I(_mm_unpackhi_epi64(i1, i2)); I(_mm_and_si128(i1, i2)); I(_mm_andnot_si128(i1, i2)); I(_mm_or_si128(i1, i2));
  I(_mm_xor_si128(i1, i2)); I(_mm_avg_epu8(i1, i2)); I(_mm_avg_epu16(i1, i2)); I(_mm_madd_epi16(i1, i2));
  I(_mm_max_epi16(i1, i2)); I(_mm_max_epu8(i1, i2)); I(_mm_min_epi16(i1, i2)); I(_mm_min_epu8(i1, i2));
  I(_mm_mulhi_epi16(i1, i2)); I(_mm_mulhi_epu16(i1, i2)); I(_mm_mullo_epi16(i1, i2)); I(_mm_mul_epu32(i1, i2));
  I(_mm_sad_epu8(i1, i2)); I(_mm_packs_epi16(i1, i2)); I(_mm_packs_epi32(i1, i2)); I(_mm_packus_epi16(i1, i2));
  I(_mm_cmplt_epi8(i1, i2)); I(_mm_cmplt_epi16(i1, i2)); I(_mm_cmplt_epi32(i1, i2)); I(_mm_sll_epi16(i1, i2));
  I(_mm_slli_epi16(i1, 3)); I(_mm_sll_epi32(i1, i2)); I(_mm_slli_epi32(i1, 3)); I(_mm_sll_epi64(i1, i2));
  I(_mm_slli_epi64(i1, 3)); I(_mm_srl_epi16(i1, i2)); I(_mm_srli_epi16(i1, 3)); I(_mm_srl_epi32(i1, i2));
  I(_mm_srli_epi32(i1, 3)); I(_mm_srl_epi64(i1, i2)); I(_mm_srli_epi64(i1, 3)); I(_mm_sra_epi16(i1, i2));
  I(_mm_srai_epi16(i1, 3)); I(_mm_sra_epi32(i1, i2)); I(_mm_srai_epi32(i1, 3)); I(_mm_slli_si128(i1, 6));
  I(_mm_srli_si128(i1, 6)); I(_mm_shuffle_epi32(i1, 6)); I(_mm_shufflelo_epi16(i1, 6)); I(_mm_shufflehi_epi16(i1, 6));
  F(_mm_set1_ps(-0.0f)); F(_mm_set_ps(1, 2, 3, 4)); F(_mm_sqrt_ss(f1)); D(_mm_set1_pd(2.5)); D(_mm_cvtsi32_sd(d1, 7));
  I(_mm_set1_epi8(200)); I(_mm_set_epi16(1, 2, 3, 4, 5, 6, 7, -8)); I(_mm_insert_epi16(i1, 9, 2));
  I(_mm_move_epi64(i1));
  N(_mm_extract_epi16(i2, 1)); I(_mm_loadu_si128((void *)"0123456789abcdefg" + 1)); N(_mm_comilt_ss(f1, f2));
  return digest == 0xdd352cb6da9c8032;
}
#else
static int agrees(void) { return 1; }
#endif

int main(void) {
  printf("%d\n", agrees());
}
