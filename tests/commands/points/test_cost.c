#include "points/explanation.h"
#include "support/support.h"

enum { ERRORS = 1000, SLICES = 20000 };

/* Costs compare only if each is the length of a real code. */
START_TEST(the_places_in_a_sheet_have_a_probability_of_one)
{
    const double area = 7;
    const double width = 10.0 / SLICES;
    double sum = 0;
    for (uint32_t i = 0; i < SLICES; i++) {
        const double error = (i + 0.5) * width;
        sum += exp(-cost_of_place(error, 0.05, area, 2)) * area * 2 * G_PI * error * width;
    }
    ck_assert_double_eq_tol(sum, 1, 1e-3);
}
END_TEST

START_TEST(a_choice_costs_about_its_binomial)
{
    const double binomial = lgamma(101) - lgamma(31) - lgamma(71);
    require(cost_of_choice(30, 100) > binomial && cost_of_choice(30, 100) < binomial + log(200));
    ck_assert_double_eq_tol(cost_of_choice(30, 100), cost_of_choice(70, 100), 1e-9);
    ck_assert_double_eq_tol(cost_of_choice(0, 100), cost_of_choice(100, 100), 1e-9);
}
END_TEST

START_TEST(parameters_cost_more_the_better_they_are_known)
{
    require(cost_of_parameters(6, 100, 0.01) > cost_of_parameters(6, 100, 0.1));
    require(cost_of_parameters(6, 100, 0.1) > cost_of_parameters(6, 10, 0.1));
    require(cost_of_parameters(6, 4, 10) > 0);
}
END_TEST

START_TEST(sigma_has_a_floor_and_ignores_a_few_outliers)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    float errors[ERRORS] = {0};
    Vertex points[ERRORS];
    for (uint32_t i = 0; i < ERRORS; i++)
        points[i] = i;
    ck_assert_double_eq_tol(fit_sigma(errors, points, ERRORS, 0), EXACT_SIGMA, 1e-12);
    for (uint32_t i = 0; i < ERRORS; i++)
        errors[i] = i % 50 ? (float)(0.03 * sqrt(-2 * log(1 - g_rand_double(rand)))) : 0.45F;
    ck_assert_double_eq_tol(fit_sigma(errors, points, ERRORS, 0), 0.03, 0.006);
}
END_TEST

SUITE(the_places_in_a_sheet_have_a_probability_of_one, a_choice_costs_about_its_binomial,
      parameters_cost_more_the_better_they_are_known, sigma_has_a_floor_and_ignores_a_few_outliers)
